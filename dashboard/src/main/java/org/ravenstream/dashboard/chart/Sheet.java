package org.ravenstream.dashboard.chart;

import java.util.List;
import org.ravenstream.puzzles.InvalidInputException;

/** Charts that are printed as the lettered panels of one figure, row by row. */
public record Sheet(List<Chart> charts, int columns) {
    private static final int LETTERS = 26;

    public Sheet {
        if (charts.size() > LETTERS) {
            throw new InvalidInputException(
                    "--panel: these are " + charts.size() + " charts; a figure holds up to " + LETTERS);
        }
        if (columns < 1) {
            throw new InvalidInputException("--columns: " + columns + " is out of range; give 1 or more");
        }
        columns = Math.min(columns, charts.size());
    }

    /** Up to three charts stand in a row, and more in a grid that is about square. */
    public Sheet(List<Chart> charts) {
        this(charts, charts.size() <= 3 ? charts.size() : (int) Math.ceil(Math.sqrt(charts.size())));
    }

    public static String letter(int panel) {
        return Character.toString('a' + panel);
    }

    public int rows() {
        return (charts.size() + columns - 1) / columns;
    }
}
