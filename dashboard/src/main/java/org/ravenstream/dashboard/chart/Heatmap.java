package org.ravenstream.dashboard.chart;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table of values, coloured from {@code min} to {@code max}.
 *
 * @param cells row by row
 * @param frameMeaning what a framed cell is; empty if none is
 */
public record Heatmap(
        String title,
        Plot.Axis x,
        Plot.Axis y,
        String unit,
        double min,
        double max,
        long step,
        List<Cell> cells,
        String frameMeaning)
        implements Chart {
    /** A NaN value was not measured. */
    public record Cell(
            String label,
            double value,
            double low,
            double high,
            boolean framed,
            @Nullable Target target) {
        /** With no interval, and no samples behind it. */
        public Cell(String label, double value, boolean framed) {
            this(label, value, Double.NaN, Double.NaN, framed, null);
        }

        public static Cell of(String label, Optional<Point> measured, boolean framed) {
            return measured.map(point -> new Cell(label, point.y(), point.low(), point.high(), framed, point.target()))
                    .orElse(new Cell(label, Double.NaN, framed));
        }
    }

    public static Heatmap empty(String title) {
        return new Heatmap(title, Plot.Axis.linear(""), Plot.Axis.linear(""), "", 0, 1, 0, List.of(), "");
    }

    @Override
    public boolean isEmpty() {
        return cells.isEmpty();
    }

    public int columns() {
        return x.categories().size();
    }

    /** How far along the colour scale a value lies, from 0 to 1. */
    public double shade(double value) {
        return Math.max(0, Math.min(1, (value - min) / (max - min)));
    }
}
