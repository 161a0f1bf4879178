package org.ravenstream.dashboard.chart;

import static java.util.Comparator.comparingDouble;

import com.google.common.collect.ImmutableList;
import java.util.List;

/**
 * Points that belong together. Those of a line are in the order of x.
 *
 * @param colour a place in the palette, which repeats
 * @param dash a place in the list of dash patterns, which repeats; 0 is solid
 * @param points perhaps a view that computes each point as it is read
 */
public record Series(String label, int colour, int dash, Style style, List<Point> points) {
    private static final int PALETTE_SIZE = 8;

    /** How the points are drawn. */
    public enum Style {
        LINE,
        /** A line behind its smoothed self. */
        FAINT,
        /** A line through a few measured points. */
        MARKED,
        DOTS
    }

    /** A line through a few points, which may come in any order. */
    public static Series marked(String label, int colour, int dash, List<Point> points) {
        return new Series(
                label, colour, dash, Style.MARKED, ImmutableList.sortedCopyOf(comparingDouble(Point::x), points));
    }

    /** Tells apart the lines that share a colour once the palette has run out. */
    public static int dashFor(int colour) {
        return colour / PALETTE_SIZE;
    }

    public Series restyled(String otherLabel, Style otherStyle) {
        return new Series(otherLabel, colour, dash, otherStyle, points);
    }

    public Series withPoints(List<Point> others) {
        return new Series(label, colour, dash, style, others);
    }
}
