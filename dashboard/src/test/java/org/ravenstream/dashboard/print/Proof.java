package org.ravenstream.dashboard.print;

import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Sheet;

/** A printed PDF, read back as a publisher's software would. */
record Proof(ByteArrayOutputStream pdf, PDRectangle page, String text, List<Glyph> glyphs) {
    /** @param box about that of a capital letter */
    record Glyph(String character, Rectangle2D box, double size, boolean isEmbedded) {}

    static Proof of(String size, Chart... charts) throws IOException {
        return of(new Printer(Size.parse(size), null), charts);
    }

    static Proof of(Printer printer, Chart... charts) throws IOException {
        ByteArrayOutputStream pdf = new ByteArrayOutputStream();
        printer.write(new Sheet(List.of(charts)), Printer.Format.PDF, pdf);
        List<Glyph> glyphs = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        try (PDDocument document = Loader.loadPDF(pdf.toByteArray())) {
            new PDFTextStripper() {
                @Override
                protected void processTextPosition(TextPosition glyph) {
                    AffineTransform place = glyph.getTextMatrix().createAffineTransform();
                    double advance = Math.hypot(
                            glyph.getEndX() - place.getTranslateX(), glyph.getEndY() - place.getTranslateY());
                    double size = Math.hypot(place.getScaleX(), place.getShearY());
                    Rectangle2D box = place.createTransformedShape(
                                    new Rectangle2D.Double(0.02, 0, advance / size - 0.04, 0.72))
                            .getBounds2D();
                    // A bar parts one piece of text from the next.
                    boolean goesOn = !glyphs.isEmpty()
                            && touches(glyphs.get(glyphs.size() - 1).box(), box);
                    text.append(goesOn ? "" : "|").append(glyph.getUnicode());
                    glyphs.add(new Glyph(
                            glyph.getUnicode(), box, size, glyph.getFont().isEmbedded()));
                }
            }.getText(document);
            return new Proof(pdf, document.getPage(0).getMediaBox(), text + "|", glyphs);
        }
    }

    private static boolean touches(Rectangle2D before, Rectangle2D next) {
        return before.intersects(next.getX() - 0.7, next.getY() - 0.7, next.getWidth() + 1.4, next.getHeight() + 1.4);
    }

    /** Glyphs that lie on another, or leave the page. */
    List<Glyph> misplaced() {
        Rectangle2D paper = new Rectangle2D.Double(0, 0, page.getWidth(), page.getHeight());
        return glyphs.stream()
                .filter(glyph -> !paper.contains(glyph.box())
                        || glyphs.stream()
                                        .filter(other -> other.box().intersects(glyph.box()))
                                        .count()
                                > 1)
                .toList();
    }

    BufferedImage picture() throws IOException {
        try (PDDocument document = Loader.loadPDF(pdf.toByteArray())) {
            return new PDFRenderer(document).renderImage(0, 3);
        }
    }
}
