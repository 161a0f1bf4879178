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
    private static final String MORE_SOLVERS =
            "To compare solvers: raven replay RUN --step last --recipe ddim:steps=5,10,20,50";
    private static final String MORE_METHODS =
            "To compare methods: raven replay RUN --step last --recipe tds:particles=1,4,16 --recipe ddnm";

    Stream<Panel> panels() {
        return Stream.of(
                panel("solvers", "Solvers: C3 by step count", BuiltIn.C3, "C3", "steps", MORE_SOLVERS),
                panel(
                        "solvers-valid",
                        "Solvers: valid rows by step count",
                        BuiltIn.VALID,
                        "valid rows",
                        "steps",
                        MORE_SOLVERS),
                panel(
                        "inpainting",
                        "Completion methods by step count",
                        BuiltIn.COMPLETION,
                        "completion",
                        "steps",
                        MORE_METHODS),
                panel(
                        "inpainting-particles",
                        "Completion methods by particles",
                        BuiltIn.COMPLETION,
                        "completion",
                        "particles",
                        MORE_METHODS));
    }

    private Panel panel(String kind, String title, Metric metric, String unit, String setting, String whenEmpty) {
        return new Panel(
                kind,
                title,
                "At each run's last checkpoint that several recipes share.",
                whenEmpty,
                heading -> new Plot(
                        heading, Plot.Axis.logarithmic(setting), Plot.Axis.linear(unit), series(metric, setting)));
    }

    private List<Series> series(Metric metric, String setting) {
        List<Series> series = new ArrayList<>();
        for (Selection.Member member : selection.members()) {
            RunView run = member.run();
            List<Recipe> recipes = run.plan().recipes(BuiltIn.taskOf(metric)).stream()
                    .filter(recipe -> recipe.getSettings().containsKey(setting))
                    .toList();
            Function<Recipe, String> methodOf = recipe -> RecipeLabels.briefWithout(setting, run.plan(), recipe);
            Map<String, List<Point>> byMethod = new LinkedHashMap<>();
            for (Reading reading : sharedCheckpoint(run, recipes, metric)) {
                Recipe recipe = run.plan().recipe(reading.recipe()).orElseThrow();
                double x =
                        Double.parseDouble(requireNonNull(recipe.getSettings().get(setting)));
                byMethod.computeIfAbsent(methodOf.apply(recipe), unused -> new ArrayList<>())
                        .add(Line.point(run, reading).withX(x));
            }
            List<String> methods = recipes.stream().map(methodOf).distinct().toList();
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

    private List<Reading> sharedCheckpoint(RunView run, List<Recipe> recipes, Metric metric) {
        NavigableMap<Long, List<Reading>> byStep = recipes.stream()
                .flatMap(recipe -> run.readings(recipe, metric).stream())
                .filter(reading -> reading.step() <= selection.step())
                .collect(Collectors.groupingBy(Reading::step, TreeMap::new, Collectors.toList()));
        return byStep.descendingMap().values().stream()
                .filter(readings -> readings.size() > 1)
                .findFirst()
                .orElse(List.of());
    }
}
