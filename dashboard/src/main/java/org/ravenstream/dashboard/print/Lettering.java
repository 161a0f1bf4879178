package org.ravenstream.dashboard.print;

import static java.util.stream.Collectors.joining;

import java.awt.Font;
import java.text.Normalizer;
import java.util.Locale;

/**
 * Sets any text in a font that can show it: the embedded one, or else the machine's.
 *
 * @param em the size of the smallest type in points, which all lines and gaps are measured in
 * @param spellsOut whether a character that no font has is written as its number, and not left to the reader's fonts
 */
record Lettering(double em, boolean spellsOut) {
    private static final double LARGER = 8.0 / 7;
    private static final Font INSTALLED = new Font(Font.SANS_SERIF, Font.PLAIN, 1);

    /** For ticks, legends and notes. */
    Text small(String text) {
        return set(text, em);
    }

    /** For titles. */
    Text large(String text) {
        return set(text, LARGER * em);
    }

    private Text set(String text, double size) {
        // XML has no way to write most control characters.
        String printable = Normalizer.normalize(text, Normalizer.Form.NFC)
                .replaceAll("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF]", " ")
                .codePoints()
                .mapToObj(this::written)
                .collect(joining());
        // A PDF's text is set glyph by glyph, which would garble Hebrew, Arabic and combining marks.
        boolean isPlain = printable.codePoints().allMatch(Typeface::has)
                && !Font.textRequiresLayout(printable.toCharArray(), 0, printable.length());
        return new Text(printable, (isPlain ? Typeface.font() : INSTALLED).deriveFont((float) size));
    }

    private String written(int character) {
        return !spellsOut || Typeface.has(character) || INSTALLED.canDisplay(character)
                ? Character.toString(character)
                : String.format(Locale.ROOT, "<U+%04X>", character);
    }
}
