package org.ravenstream.dashboard.print;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2DFontTextDrawer;
import java.awt.Font;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.jspecify.annotations.Nullable;

/** Writes a figure as one page of PDF, which needs no font from its reader. */
final class PdfFile {
    private PdfFile() {}

    static void write(Layout layout, OutputStream out) throws IOException {
        PDRectangle size = new PDRectangle((float) layout.width(), (float) layout.height());
        try (PDDocument document = new PDDocument();
                Fonts fonts = new Fonts(PDType0Font.load(document, Typeface.open()))) {
            PdfBoxGraphics2D canvas = new PdfBoxGraphics2D(document, size);
            canvas.setFontTextDrawer(fonts);
            layout.draw(canvas);
            canvas.dispose();
            PDPage page = new PDPage(size);
            document.addPage(page);
            try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                content.drawForm(canvas.getXFormObject());
            }
            document.save(out);
        }
    }

    /** Text in any other font than the embedded one becomes outlines. */
    private static final class Fonts extends PdfBoxGraphics2DFontTextDrawer {
        private final PDFont embedded;

        Fonts(PDFont embedded) {
            this.embedded = embedded;
        }

        @Override
        protected boolean hasDynamicFontMapping() {
            return true;
        }

        @Override
        protected @Nullable PDFont mapFont(Font font, IFontTextDrawerEnv unused) {
            return font.getName().equals(Typeface.font().getName()) ? embedded : null;
        }
    }
}
