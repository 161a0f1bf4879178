package org.ravenstream.dashboard.figures;

import java.util.List;
import java.util.function.Function;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.RunView;

/**
 * Something that each run has a history of.
 *
 * @param metric the figure, by which findings are matched with it
 * @param isAside whether it only accompanies a chart's one figure, which then keeps its runs' names and colours
 */
record Line(String label, Metric metric, Function<RunView, List<Point>> points, boolean isAside) {
    Line(String label, Metric metric, Function<RunView, List<Point>> points) {
        this(label, metric, points, false);
    }

    Line aside() {
        return new Line(label, metric, points, true);
    }

    /** A built-in figure, by each run's first recipe for it. */
    static Line of(String label, Metric metric) {
        return new Line(label, metric, run -> points(run, run.readings(metric)));
    }

    static List<Point> points(RunView run, List<Reading> readings) {
        return readings.stream().map(reading -> point(run, reading)).toList();
    }

    static Point point(RunView run, Reading reading) {
        return Point.of(reading, Targets.of(run, reading));
    }
}
