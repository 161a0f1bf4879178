package org.ravenstream.dashboard.chart;

import java.util.List;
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
            @Nullable Target target) {}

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
