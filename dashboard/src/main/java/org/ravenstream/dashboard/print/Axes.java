package org.ravenstream.dashboard.print;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jfree.chart.axis.LogarithmicAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.ravenstream.dashboard.chart.Plot;

/** Printed axes. */
final class Axes {
    private Axes() {}

    static NumberAxis of(Plot.Axis axis) {
        String title = Palette.printable(axis.title());
        NumberAxis printed;
        if (!axis.categories().isEmpty()) {
            SymbolAxis symbols = new SymbolAxis(
                    title, axis.categories().stream().map(Palette::printable).toArray(String[]::new));
            symbols.setGridBandsVisible(false);
            printed = symbols;
        } else {
            // LogAxis would turn its labels into outlines.
            printed = axis.log() ? new LogarithmicAxis(title) : new NumberAxis(title);
            printed.setNumberFormatOverride(
                    new DecimalFormat("#,##0.#####", DecimalFormatSymbols.getInstance(Locale.ROOT)));
            printed.setAutoRangeIncludesZero(false);
        }
        printed.setLabelFont(Palette.LABEL);
        printed.setLabelPaint(Palette.INK);
        printed.setTickLabelFont(Palette.SMALL);
        printed.setTickLabelPaint(Palette.MUTED);
        return printed;
    }
}
