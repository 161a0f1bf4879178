package org.ravenstream.dashboard.print;

import com.google.common.primitives.Doubles;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import org.ravenstream.dashboard.chart.Plot;

/** Where an axis starts and ends. These are places, which on a logarithmic axis are the values' logarithms. */
record Scale(double start, double end, boolean log) {
    private static final double MARGIN = 0.04;

    /** A range of this size can still be measured without overflow. */
    private static final double LARGEST = 1e300;

    /** Values that differ by a smaller share than this are drawn as a constant. */
    private static final double ROUNDING = 1e-9;

    /** In lengths of the axis. A PDF cannot hold a point that is any distance away. */
    private static final double FARTHEST = 1e4;

    /** Keeps to the axis's limits, and otherwise suits values of any size, which may also be constant. */
    static Scale of(Plot.Axis axis, DoubleStream values) {
        boolean log = axis.log();
        double first = axis.limits().hasLowerBound() ? placeOf(axis.limits().lowerEndpoint(), log) : Double.NaN;
        double last = axis.limits().hasUpperBound() ? placeOf(axis.limits().upperEndpoint(), log) : Double.NaN;
        DoubleSummaryStatistics places = DoubleStream.concat(
                        values.map(value -> placeOf(value, log)), DoubleStream.of(first, last))
                .filter(place -> Double.isFinite(place) && !(place < first) && !(place > last))
                .summaryStatistics();
        double low = places.getCount() > 0 ? places.getMin() : 0;
        double high = places.getCount() > 0 ? places.getMax() : 1;
        double size = Math.max(Math.abs(low), Math.abs(high));
        boolean isConstant = high - low <= ROUNDING * size || high - low < 1 / LARGEST;
        double margin = !axis.categories().isEmpty()
                ? 0.5
                : MARGIN * (!isConstant ? high - low : log ? 8 : size > 1 / LARGEST ? size : 1);
        return new Scale(
                Double.isNaN(first) || (isConstant && !Double.isNaN(last)) ? low - margin : first,
                Double.isNaN(last) || (isConstant && !Double.isNaN(first)) ? high + margin : last,
                log);
    }

    /** NaN for a value that has no place. */
    double place(double value) {
        double reach = FARTHEST * (end - start);
        double place = placeOf(value, log);
        return Double.isNaN(place) ? place : Doubles.constrainToRange(place, start - reach, end + reach);
    }

    /** How far along the axis a value lies, from 0 to 1 if it is on it. */
    double share(double value) {
        return (place(value) - start) / (end - start);
    }

    boolean shows(double value) {
        return share(value) >= 0 && share(value) <= 1;
    }

    TickValues ticks() {
        return log
                ? new TickValues(Math.max(1 / LARGEST, Math.pow(10, start)), Math.min(LARGEST, Math.pow(10, end)), true)
                : new TickValues(start, end, false);
    }

    private static double placeOf(double value, boolean log) {
        if (!Double.isFinite(value) || (log && value <= 0)) {
            return Double.NaN;
        }
        return log
                ? Math.log10(Doubles.constrainToRange(value, 1 / LARGEST, LARGEST))
                : Doubles.constrainToRange(value, -LARGEST, LARGEST);
    }
}
