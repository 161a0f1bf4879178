package org.ravenstream.dashboard.chart;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.schemas.events.Figure;

/**
 * A value, with its interval unless the ends are NaN.
 *
 * @param unfinished whether some of its shards are still to be counted
 * @param label what it stands for, where its series does not say
 */
public record Point(
        double x,
        double y,
        double low,
        double high,
        long step,
        boolean unfinished,
        String label,
        @Nullable Target target) {
    public static Point at(long step, double y) {
        return new Point((double) step, y, Double.NaN, Double.NaN, step, false, "", null);
    }

    public static Point of(Reading reading, @Nullable Target target) {
        Figure figure = reading.figure();
        return new Point(
                (double) reading.step(),
                figure.getValue(),
                Objects.requireNonNullElse(figure.getLow(), Double.NaN),
                Objects.requireNonNullElse(figure.getHigh(), Double.NaN),
                reading.step(),
                !reading.isFinal(),
                "",
                target);
    }

    public Point withX(double other) {
        return new Point(other, y, low, high, step, unfinished, label, target);
    }

    public Point withY(double other) {
        return new Point(x, other, low, high, step, unfinished, label, target);
    }

    public Point withFinal(boolean isFinal) {
        return new Point(x, y, low, high, step, !isFinal, label, target);
    }

    public Point labelled(String text) {
        return new Point(x, y, low, high, step, unfinished, text, target);
    }

    public boolean hasInterval() {
        return Double.isFinite(low) && Double.isFinite(high);
    }
}
