package org.ravenstream.dashboard.print;

import com.google.common.primitives.Doubles;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogarithmicAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;
import org.ravenstream.dashboard.chart.Plot;

/** Printed axes. */
final class Axes {
    private static final double MARGIN = 0.05;
    private static final double LARGEST = 1e300;

    /** Values that differ by a smaller share than this are drawn as a constant. */
    private static final double ROUNDING = 1e-9;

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
            printed = axis.log() ? new Logarithmic(title) : new NumberAxis(title);
            printed.setNumberFormatOverride(format("#,##0.#####"));
            printed.setAutoRangeIncludesZero(false);
        }
        printed.setLabelFont(Palette.LABEL);
        printed.setLabelPaint(Palette.INK);
        printed.setTickLabelFont(Palette.SMALL);
        printed.setTickLabelPaint(Palette.MUTED);
        return printed;
    }

    /** Suits a linear axis to values of any size, such as a learning rate, which may also be constant. */
    static void fit(NumberAxis axis, Range values) {
        double size = Math.max(Math.abs(values.getLowerBound()), Math.abs(values.getUpperBound()));
        double span = values.getLength() > ROUNDING * size ? values.getLength() : size > 0 ? size : 1;
        // JFreeChart finds no ticks for a range that is near overflowing.
        axis.setRange(
                Doubles.constrainToRange(values.getLowerBound() - MARGIN * span, -LARGEST, LARGEST / 2),
                Doubles.constrainToRange(values.getUpperBound() + MARGIN * span, -LARGEST / 2, LARGEST));
        boolean isPlain = size == 0 || (size > 1e-9 && size < 1e15);
        int decimals = Math.max(5, 3 - (int) Math.log10(span));
        axis.setNumberFormatOverride(format(isPlain ? "#,##0." + "#".repeat(decimals) : "0.#####E0"));
    }

    private static DecimalFormat format(String pattern) {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
    }

    /** Has ticks at round numbers, as many as there is room for. JFreeChart's newer LogAxis turns its labels into outlines. */
    private static final class Logarithmic extends LogarithmicAxis {
        private static final long serialVersionUID = 1;

        Logarithmic(String title) {
            super(title);
        }

        @Override
        public List<NumberTick> refreshTicks(Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge edge) {
            double span = getUpperBound() / getLowerBound();
            List<Double> multiples = span > 2000
                    ? List.of(1.0)
                    : span > 5 ? List.of(1.0, 2.0, 5.0) : List.of(1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0);
            TextAnchor anchor = RectangleEdge.isTopOrBottom(edge) ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
            return IntStream.rangeClosed(-9, 12)
                    .boxed()
                    .flatMap(power -> multiples.stream().map(multiple -> multiple * Math.pow(10, power)))
                    .filter(getRange()::contains)
                    .map(value ->
                            new NumberTick(value, getNumberFormatOverride().format(value), anchor, anchor, 0))
                    .toList();
        }
    }
}
