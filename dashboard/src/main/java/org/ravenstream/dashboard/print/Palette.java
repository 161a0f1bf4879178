package org.ravenstream.dashboard.print;

import java.awt.Color;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The colours of printed figures. */
final class Palette {
    static final Color INK = new Color(0x1f2328);
    static final Color MUTED = new Color(0x59636e);
    static final Color GRID = new Color(0xe6e8eb);
    static final Color FRAME = new Color(0xe8700a);

    /** The page's hues, after Okabe and Ito, but each with a lightness of its own, which a grey printer keeps. */
    static final List<Color> SERIES = Stream.of(
                    0x174a8c, 0xd45e00, 0x3fc39f, 0xa13f78, 0xf0c03f, 0x6c99dd, 0x170a4a, 0x373737)
            .map(Color::new)
            .toList();

    private static final Color PALEST = new Color(0xf4f8fc);
    private static final Color DEEPEST = new Color(0x08306b);

    private Palette() {}

    static Color faded(Color colour, double opacity) {
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), (int) Math.round(255 * opacity));
    }

    /** From pale at 0 to deep at 1. */
    static Color shade(double share) {
        ToIntFunction<ToIntFunction<Color>> mixed =
                part -> (int) Math.round((1 - share) * part.applyAsInt(PALEST) + share * part.applyAsInt(DEEPEST));
        return new Color(
                mixed.applyAsInt(Color::getRed), mixed.applyAsInt(Color::getGreen), mixed.applyAsInt(Color::getBlue));
    }
}
