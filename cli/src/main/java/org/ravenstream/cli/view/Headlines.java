package org.ravenstream.cli.view;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ravenstream.evaluators.api.Metric;
import org.ravenstream.evaluators.builtin.BuiltInEvaluators;
import org.ravenstream.evaluators.builtin.Consistency;
import org.ravenstream.evaluators.builtin.HeldOut;
import org.ravenstream.evaluators.builtin.Memorization;
import org.ravenstream.eventlog.state.Results;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Recipe;

/** The few built-in figures that tell how a checkpoint is doing, by some of its run's recipes. */
public final class Headlines {
    private static final Metric HELD_OUT_COMPLETION = HeldOut.onHeldOutRules(Consistency.COMPLETION);
    private static final Metric COPIED_ROWS = Memorization.copies(CopyLevel.ROW, Split.TRAIN);

    private record Column(String title, Metric metric, String papersBest) {}

    private static final Column PROBE = new Column("best probe", Consistency.PROBE, "0.998");
    private static final List<Column> COLUMNS = List.of(
            new Column("well-formed", Consistency.WELL_FORMED, "-"),
            new Column("valid", Consistency.VALID, "0.844"),
            new Column("C3", Consistency.C3, "0.709"),
            new Column("rules seen", Consistency.TRAINED_RULES_SEEN, "-"),
            new Column("completion", Consistency.COMPLETION, "0.624"),
            new Column("on held-out", HELD_OUT_COMPLETION, "0.148"),
            new Column("copied rows", COPIED_ROWS, "-"),
            PROBE);

    private final String label;
    private final Map<Metric, Figure> figures = new HashMap<>();

    private Headlines(String label, List<Recipe> recipes, List<Metrics> finals) {
        this.label = label;
        Set<String> ids = recipes.stream().map(Recipe::getId).collect(Collectors.toSet());
        List<Figure> all = finals.stream()
                .filter(metrics ->
                        ids.contains(metrics.getRecipe()) && BuiltInEvaluators.NAMES.contains(metrics.getEvaluator()))
                .flatMap(metrics -> metrics.getFigures().stream())
                .toList();
        all.forEach(figure -> figures.put(Metric.of(figure), figure));
        all.stream()
                .filter(Headlines::isProbeOfAllRules)
                .max(Comparator.comparing(Figure::getValue))
                .ifPresent(best -> figures.put(Consistency.PROBE, best));
    }

    /** A checkpoint's headlines by its run's first recipes together, and then by each further one that has any. */
    public static List<Headlines> of(Run run, long step, Results results) {
        List<Metrics> finals = results.finalMetrics(run, step).toList();
        List<Recipe> further = RecipeLabels.further(run);
        List<Recipe> first = run.plan().recipes().stream()
                .filter(recipe -> !further.contains(recipe))
                .toList();
        return Stream.concat(
                        Stream.of(new Headlines("", first, finals)),
                        further.stream()
                                .filter(recipe -> run.plan().shards(recipe, step) > 0)
                                .map(recipe -> new Headlines(RecipeLabels.brief(run, recipe), List.of(recipe), finals)))
                .toList();
    }

    /** A table of each run's untrained and last checkpoints, above the paper's best figures. */
    public static List<List<String>> table(List<Run> runs, Results results) {
        boolean probes =
                runs.stream().anyMatch(run -> run.plan().firstRecipe(Task.PROBE).isPresent());
        List<Column> columns = COLUMNS.stream()
                .filter(column -> probes || !column.equals(PROBE))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("", columns, Column::title));
        for (Run run : runs) {
            for (long step : List.of(0L, run.steps())) {
                for (Headlines headlines : of(run, step, results)) {
                    String title = headlines.label.isEmpty() ? run.name() + ", step " + step : "  " + headlines.label;
                    rows.add(row(title, columns, column -> headlines.value(column.metric())));
                }
            }
        }
        rows.add(row("the paper's best", columns, Column::papersBest));
        return rows;
    }

    private static List<String> row(String title, List<Column> columns, Function<Column, String> cell) {
        return Stream.concat(Stream.of(title), columns.stream().map(cell)).toList();
    }

    /** A line for each group of figures that is final. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        Figure c3 = figures.get(Consistency.C3);
        if (c3 != null) {
            lines.add(
                    "samples     well-formed " + value(Consistency.WELL_FORMED) + "  valid " + value(Consistency.VALID)
                            + "  C2 " + value(Consistency.C2) + "  C3 " + Formats.withInterval(c3) + "  rules seen "
                            + value(Consistency.TRAINED_RULES_SEEN));
        }
        Figure completion = figures.get(Consistency.COMPLETION);
        Metric trained = HeldOut.onTrainedRules(Consistency.COMPLETION);
        if (completion != null && figures.containsKey(trained)) {
            lines.add("completion  " + Formats.withInterval(completion) + "  trained rules " + value(trained)
                    + "  held-out rules " + value(HELD_OUT_COMPLETION));
        }
        if (figures.containsKey(COPIED_ROWS)) {
            lines.add("copies      rows " + value(COPIED_ROWS) + "  panels "
                    + value(Memorization.copies(CopyLevel.PANEL, Split.TRAIN)) + "  panels in the control "
                    + value(Memorization.copies(CopyLevel.PANEL, Split.CONTROL)));
        }
        Figure probe = figures.get(Consistency.PROBE);
        if (probe != null) {
            return List.of("best probe  " + Formats.withInterval(probe) + "  " + Formats.pairs(probe.getLabels()));
        }
        return label.isEmpty()
                ? lines
                : lines.stream().map(line -> line + "  (" + label + ")").toList();
    }

    private static boolean isProbeOfAllRules(Figure figure) {
        return figure.getName().equals(Consistency.PROBE.name())
                && Collections.disjoint(
                        figure.getLabels().keySet(), List.of(Consistency.RULE, Consistency.FAMILY, HeldOut.RULES));
    }

    private String value(Metric metric) {
        Figure figure = figures.get(metric);
        return figure == null ? "-" : Formats.value(figure);
    }
}
