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
                "Scaling: the onsets of rules and of copying by data",
                "The first step with clearly novel C3, and the first with clearly copied rows. A run with none has no point.",
                "Select runs that differ in data. A sweep trains such runs.",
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
        // An onset is often a lone point, which shows no dashes.
        int shift = dash * labelsOf(data).size();
        return lines(data, run -> onset.apply(run).filter(step -> step > 0).map(step -> Point.at(step, (double) step)))
                .stream()
                .map(line -> Series.marked(line.label() + ": " + what, line.colour() + shift, dash, line.points()));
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
                "Scaling: " + unit + " by " + dimension.title(),
                "At each run's last checkpoint, whichever the other charts show. A band over several runs is their range.",
                "Select runs that differ in " + dimension.title() + ". A sweep trains such runs.",
                title -> new Plot(
                        title,
                        Plot.Axis.logarithmic(dimension.unit()),
                        Plot.Axis.linear(unit),
                        series(dimension, metric)));
    }

    private List<Series> lines(Dimension dimension, Function<RunView, Optional<Point>> pointOf) {
        Map<String, NavigableMap<Double, List<Point>>> lines = new LinkedHashMap<>();
        for (RunView run : selection.runs()) {
            double size = dimension.size().applyAsDouble(run);
            pointOf.apply(run)
                    .filter(point -> size > 0)
                    .ifPresent(point -> lines.computeIfAbsent(dimension.line().apply(run), unused -> new TreeMap<>())
                            .computeIfAbsent(size, unused -> new ArrayList<>())
                            .add(point.withX(size)));
        }
        List<String> labels = labelsOf(dimension);
        List<Series> series = new ArrayList<>();
        lines.forEach((label, bySize) -> {
            int colour = labels.indexOf(label);
            List<Point> means = bySize.values().stream().map(Curves::meanOf).toList();
            series.add(Series.marked(label, colour, Series.dashFor(colour), means));
        });
        return series;
    }

    /** Lines take their colours from the selection, and not from which runs have figures yet. */
    private List<String> labelsOf(Dimension dimension) {
        return selection.runs().stream().map(dimension.line()).distinct().toList();
    }

    private List<Series> series(Dimension dimension, Metric metric) {
        List<Series> lines = lines(
                dimension,
                run -> run.newest(metric).map(last -> Line.point(run, last).withFinal(last.step() == run.steps())));
        return lines.stream().anyMatch(line -> line.points().size() > 1) ? lines : List.of();
    }
}
