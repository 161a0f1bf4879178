package org.ravenstream.dashboard.figures;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Curves;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.eventlog.metrics.BuiltIn;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.eventlog.metrics.Reading;
import org.ravenstream.eventlog.view.RunView;

/** Each run's last figures against the size of its data or its model. Seeds become a mean and a range. */
record Scaling(Selection selection) {
    private static final String PER_RULE = "per-rule";

    private record Dimension(
            String kind, String title, String unit, ToDoubleFunction<RunView> size, Function<RunView, String> line) {}

    Stream<Panel> panels() {
        Dimension data = new Dimension(
                "scaling-data",
                "data",
                "training matrices for each rule",
                run -> Double.parseDouble(run.settings().getOrDefault(PER_RULE, "0")),
                run -> selection.configurationOf(run, RunView::model, Set.of(PER_RULE)));
        Dimension model = new Dimension(
                "scaling-model",
                "model size",
                "parameters",
                run -> (double) run.request().getParameters(),
                this::familyAndTraining);
        return Stream.of(data, model)
                .flatMap(dimension -> Stream.of(
                        panel(dimension, "", BuiltIn.C3, "C3"),
                        panel(dimension, "-valid", BuiltIn.VALID, "valid rows")));
    }

    /** The family, and whatever differs within it besides the seed and the network's size. */
    private String familyAndTraining(RunView run) {
        return selection.configurationOf(run, Scaling::familyOf, Set.of("width", "depth", "heads"));
    }

    private static String familyOf(RunView run) {
        return run.model().replaceFirst("-(?!tiny|model)[^-]*$", "");
    }

    private Panel panel(Dimension dimension, String suffix, Metric metric, String unit) {
        return new Panel(
                dimension.kind() + suffix,
                "",
                "Scaling: " + unit + " by " + dimension.title(),
                "At each run's last checkpoint. A band over several runs is their range.",
                "Select runs that differ in " + dimension.title() + ". raven sweep makes them.",
                title -> new Plot(
                        title,
                        Plot.Axis.logarithmic(dimension.unit()),
                        Plot.Axis.linear(unit),
                        series(dimension, metric)));
    }

    private List<Series> series(Dimension dimension, Metric metric) {
        Map<String, NavigableMap<Double, List<Point>>> lines = new LinkedHashMap<>();
        for (RunView run : selection.runs()) {
            double size = dimension.size().applyAsDouble(run);
            run.newest(metric)
                    .filter(reading -> size > 0)
                    .ifPresent(reading -> lines.computeIfAbsent(dimension.line().apply(run), unused -> new TreeMap<>())
                            .computeIfAbsent(size, unused -> new ArrayList<>())
                            .add(Point.of(
                                            new Reading(
                                                    reading.recipe(),
                                                    reading.step(),
                                                    reading.figure(),
                                                    reading.step() == run.steps()),
                                            Line.targetOf(run, reading))
                                    .withX(size)));
        }
        // Lines take their colours from the selection, and not from which runs have figures yet.
        List<String> labels =
                selection.runs().stream().map(dimension.line()).distinct().toList();
        List<Series> series = new ArrayList<>();
        if (lines.values().stream().anyMatch(line -> line.size() > 1)) {
            lines.forEach((label, line) -> series.add(new Series(
                    label,
                    labels.indexOf(label),
                    labels.indexOf(label) / 8,
                    Series.Style.MARKED,
                    line.values().stream().map(Curves::meanOf).toList())));
        }
        return series;
    }
}
