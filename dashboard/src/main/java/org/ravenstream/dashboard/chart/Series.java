package org.ravenstream.dashboard.chart;

import java.util.List;

/**
 * Points that belong together. Those of a line are in the order of x.
 *
 * @param colour a place in the palette, which repeats
 * @param dash a place in the list of dash patterns, which repeats; 0 is solid
 * @param points perhaps a view that computes each point as it is read
 */
public record Series(String label, int colour, int dash, Style style, List<Point> points) {
    /** How the points are drawn. */
    public enum Style {
        LINE,
        /** A line behind its smoothed self. */
        FAINT,
        /** A line through a few measured points. */
        MARKED,
        DOTS
    }

    public Series withPoints(List<Point> others) {
        return new Series(label, colour, dash, style, others);
    }
}
