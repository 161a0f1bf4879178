package org.ravenstream.dashboard.print;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.awt.Font;
import java.awt.FontFormatException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Supplier;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TTFSubsetter;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;

/** The font that figures embed: Liberation Sans, which comes with PDFBox and has the widths of Arial and Helvetica. */
final class Typeface {
    private static final String RESOURCE = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    /** The others refer to glyphs that a subset lacks, for which browsers would reject it. */
    private static final List<String> TABLES = List.of(
            "OS/2", "cmap", "cvt ", "fpgm", "gasp", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post",
            "prep");

    private record Loaded(Font font, CmapLookup glyphs) {}

    private static final Supplier<Loaded> LOADED = Suppliers.memoize(() -> {
        try (InputStream file = open();
                TrueTypeFont parsed = parse()) {
            return new Loaded(Font.createFont(Font.TRUETYPE_FONT, file), parsed.getUnicodeCmapLookup());
        } catch (IOException | FontFormatException e) {
            throw new IllegalStateException("Java cannot load fonts; install fontconfig and any font", e);
        }
    });

    private Typeface() {}

    static InputStream open() throws IOException {
        return Resources.getResource(PDDocument.class, RESOURCE).openStream();
    }

    static Font font() {
        return LOADED.get().font();
    }

    static boolean has(int character) {
        return LOADED.get().glyphs().getGlyphId(character) != 0;
    }

    /** A font file with only the characters of some text. */
    static byte[] subset(String text) throws IOException {
        try (TrueTypeFont font = parse()) {
            TTFSubsetter subsetter = new TTFSubsetter(font, TABLES);
            text.codePoints().forEach(subsetter::add);
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            subsetter.writeToStream(file);
            return file.toByteArray();
        }
    }

    private static TrueTypeFont parse() throws IOException {
        return new TTFParser().parse(RandomAccessReadBuffer.createBufferFromStream(open()));
    }
}
