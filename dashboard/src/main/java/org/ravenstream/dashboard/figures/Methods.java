package org.ravenstream.dashboard.figures;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ravenstream.dashboard.advice.Replays;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.events.Recipe;

/** Solvers and completion methods against one of their settings. */
record Methods(Selection selection) {
    /** A figure against one setting of the recipes that it comes from. */
    private record Comparison(String kind, String title, Metric metric, String unit, String setting) {}

    private static final List<Comparison> ALL = List.of(
            new Comparison("solvers", "Solvers: C3 by step count", BuiltIn.C3, "C3", Replays.STEPS),
            new Comparison(
                    "solvers-valid", "Solvers: valid rows by step count", BuiltIn.VALID, "valid rows", Replays.STEPS),
            new Comparison(
                    "inpainting", "Completion methods by step count", BuiltIn.COMPLETION, "completion", Replays.STEPS),
            new Comparison(
                    "inpainting-particles",
                    "Completion methods by particles",
                    BuiltIn.COMPLETION,
                    "completion",
                    "particles"));

    Stream<Panel> panels() {
        return ALL.stream()
                .map(comparison -> new Panel(
                        comparison.kind(),
                        comparison.title(),
                        "At each run's last checkpoint that several recipes share.",
                        Replays.toCompare(BuiltIn.taskOf(comparison.metric()), comparison.setting(), selection.runs()),
                        title -> chart(title, comparison)));
    }

    /** The checkpoints at which some run has something to compare. */
    Stream<Long> steps() {
        return ALL.stream()
                .flatMap(comparison ->
                        selection.runs().stream().flatMap(run -> sharedCheckpoints(run, comparison).keySet().stream()));
    }

    /** The step is in the title if all runs share it, and otherwise in the legend. */
    private Chart chart(String title, Comparison comparison) {
        List<Series> series = series(comparison);
        Function<Series, String> step = one -> ", step " + one.points().get(0).step();
        boolean isOfOneStep = series.stream().map(step).distinct().count() == 1;
        return new Plot(
                isOfOneStep ? title + step.apply(series.get(0)) : title,
                Plot.Axis.logarithmic(comparison.setting()),
                Plot.Axis.linear(comparison.unit()),
                isOfOneStep
                        ? series
                        : series.stream()
                                .map(one -> one.restyled(one.label() + step.apply(one), one.style()))
                                .toList());
    }

    private List<Series> series(Comparison comparison) {
        String setting = comparison.setting();
        List<Series> series = new ArrayList<>();
        for (Selection.Member member : selection.members()) {
            RunView run = member.run();
            Map.Entry<Long, List<Reading>> shown =
                    sharedCheckpoints(run, comparison).floorEntry(selection.step());
            Function<Recipe, String> methodOf = recipe -> RecipeLabels.briefWithout(setting, run.plan(), recipe);
            Map<String, List<Point>> byMethod = new LinkedHashMap<>();
            for (Reading reading : shown == null ? List.<Reading>of() : shown.getValue()) {
                Recipe recipe = run.plan().recipe(reading.recipe()).orElseThrow();
                double x =
                        Double.parseDouble(requireNonNull(recipe.getSettings().get(setting)));
                byMethod.computeIfAbsent(methodOf.apply(recipe), unused -> new ArrayList<>())
                        .add(Line.point(run, reading).withX(x));
            }
            List<String> methods =
                    recipes(run, comparison).map(methodOf).distinct().toList();
            byMethod.forEach((method, points) -> {
                int place = methods.indexOf(method);
                series.add(
                        selection.members().size() > 1
                                ? Series.marked(member.label() + ": " + method, member.colour(), place, points)
                                : Series.marked(method, place, Series.dashFor(place), points));
            });
        }
        return series;
    }

    private static Stream<Recipe> recipes(RunView run, Comparison comparison) {
        return run.plan().recipes(BuiltIn.taskOf(comparison.metric())).stream()
                .filter(recipe -> recipe.getSettings().containsKey(comparison.setting()));
    }

    private static NavigableMap<Long, List<Reading>> sharedCheckpoints(RunView run, Comparison comparison) {
        NavigableMap<Long, List<Reading>> byStep = recipes(run, comparison)
                .flatMap(recipe -> run.readings(recipe, comparison.metric()).stream())
                .collect(Collectors.groupingBy(Reading::step, TreeMap::new, Collectors.toList()));
        byStep.values().removeIf(readings -> readings.size() < 2);
        return byStep;
    }
}
