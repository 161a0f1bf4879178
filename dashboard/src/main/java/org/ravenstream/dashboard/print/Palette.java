package org.ravenstream.dashboard.print;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The colours, lines and type of printed figures. The page's light theme has the same. */
final class Palette {
    static final Color INK = new Color(0x1f2328);
    static final Color MUTED = new Color(0x59636e);
    static final Color GRID = new Color(0xe6e8eb);
    static final Color FRAME = new Color(0xd55e00);
    static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 14);
    static final Font LABEL = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 10);

    /** After Okabe and Ito, for colour-blind readers. */
    private static final List<Color> SERIES = Stream.of(
                    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x332288, 0x777777)
            .map(Color::new)
            .toList();

    private static final List<float[]> DASHES =
            List.of(new float[] {7, 4}, new float[] {2, 3}, new float[] {9, 3, 2, 3}, new float[] {13, 5});
    private static final Color PALEST = new Color(0xf4f8fc);
    private static final Color DEEPEST = new Color(0x08306b);

    private Palette() {}

    static Color series(int colour) {
        return SERIES.get(colour % SERIES.size());
    }

    static Color faint(Color colour) {
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 70);
    }

    static BasicStroke line(float width, int dash) {
        int pattern = dash % (DASHES.size() + 1);
        return new BasicStroke(
                width,
                BasicStroke.CAP_BUTT,
                BasicStroke.JOIN_ROUND,
                1,
                pattern == 0 ? null : DASHES.get(pattern - 1),
                0);
    }

    /** From pale at 0 to deep at 1. */
    static Color shade(double share) {
        ToIntFunction<ToIntFunction<Color>> mixed =
                part -> (int) Math.round((1 - share) * part.applyAsInt(PALEST) + share * part.applyAsInt(DEEPEST));
        return new Color(
                mixed.applyAsInt(Color::getRed), mixed.applyAsInt(Color::getGreen), mixed.applyAsInt(Color::getBlue));
    }

    /** XML has no way to write most control characters. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", " ");
    }
}
