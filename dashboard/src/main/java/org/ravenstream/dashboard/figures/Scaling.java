package org.ravenstream.dashboard.figures;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Curves;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.RunView;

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
        return Stream.concat(
                Stream.of(data, model)
                        .flatMap(dimension -> Stream.of(
                                panel(dimension, "", BuiltIn.C3, "C3"),
                                panel(dimension, "-valid", BuiltIn.VALID, "valid rows"))),
                Stream.of(onsets(data)));
    }

    private Panel onsets(Dimension data) {
        return new Panel(
                "scaling-onsets",
                "",
                "Scaling: the onsets of rules and of copying by data",
                "The first step with clearly novel C3, and the first with clearly copied rows. A run with none has no point.",
                "Select runs that differ in data. raven sweep makes them.",
                title -> new Plot(
                        title,
                        Plot.Axis.logarithmic(data.unit()),
                        Plot.Axis.logarithmic("step"),
                        Stream.concat(
                                        onsetSeries(data, "rules", 0, RunView::learnedAt),
                                        onsetSeries(data, "copying", 1, RunView::copiesFrom))
                                .toList()));
    }

    private Stream<Series> onsetSeries(Dimension data, String what, int dash, Function<RunView, Optional<Long>> onset) {
        if (selection.runs().stream().mapToDouble(data.size()).distinct().count() < 2) {
            return Stream.empty();
        }
        List<String> labels = labelsOf(data);
        return pointsByLine(
                        data,
                        run -> onset.apply(run).filter(step -> step > 0).map(step -> Point.at(step, (double) step)))
                .entrySet()
                .stream()
                .map(line -> new Series(
                        line.getKey() + ": " + what,
                        // An onset is often a lone point, which shows no dashes.
                        labels.indexOf(line.getKey()) + dash * labels.size(),
                        dash,
                        Series.Style.MARKED,
                        line.getValue().values().stream().map(Curves::meanOf).toList()));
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

    private Map<String, NavigableMap<Double, List<Point>>> pointsByLine(
            Dimension dimension, Function<RunView, Optional<Point>> pointOf) {
        Map<String, NavigableMap<Double, List<Point>>> lines = new LinkedHashMap<>();
        for (RunView run : selection.runs()) {
            double size = dimension.size().applyAsDouble(run);
            pointOf.apply(run)
                    .filter(point -> size > 0)
                    .ifPresent(point -> lines.computeIfAbsent(dimension.line().apply(run), unused -> new TreeMap<>())
                            .computeIfAbsent(size, unused -> new ArrayList<>())
                            .add(point.withX(size)));
        }
        return lines;
    }

    /** Lines take their colours from the selection, and not from which runs have figures yet. */
    private List<String> labelsOf(Dimension dimension) {
        return selection.runs().stream().map(dimension.line()).distinct().toList();
    }

    private List<Series> series(Dimension dimension, Metric metric) {
        Map<String, NavigableMap<Double, List<Point>>> lines = pointsByLine(
                dimension,
                run -> run.newest(metric)
                        .map(reading -> Point.of(
                                new Reading(
                                        reading.recipe(),
                                        reading.step(),
                                        reading.figure(),
                                        reading.step() == run.steps()),
                                Line.targetOf(run, reading))));
        List<String> labels = labelsOf(dimension);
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
