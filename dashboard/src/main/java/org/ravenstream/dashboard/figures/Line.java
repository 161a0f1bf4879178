package org.ravenstream.dashboard.figures;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Target;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;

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

    /** Probes and answers lead to no samples. */
    static Point point(RunView run, Reading reading) {
        boolean hasSamples = run.plan()
                .recipe(reading.recipe())
                .filter(recipe ->
                        List.of(Task.GENERATE.label(), Task.COMPLETE.label()).contains(recipe.getTask()))
                .isPresent();
        return Point.of(reading, hasSamples ? targetOf(run, reading) : null);
    }

    /** The samples that a figure counts or, if it counts none, those that it looked at. */
    private static Target targetOf(RunView run, Reading reading) {
        Map<String, String> labels = reading.figure().getLabels();
        String name = reading.figure().getName();
        String level = labels.getOrDefault("level", "").replace("arrangement-free-", "");
        boolean isVerdict = Set.of(BuiltIn.C2.name(), BuiltIn.C3.name()).contains(name);
        boolean isCopy = Set.of("matrix", "row").contains(level) && labels.containsValue(Split.TRAIN.label());
        return new Target(
                run.name(),
                reading.recipe(),
                Ints.tryParse(labels.getOrDefault(BuiltIn.RULE, "")),
                isVerdict && reading.value() > 0 ? name : null,
                isCopy && reading.value() > 0 ? level : null);
    }
}
