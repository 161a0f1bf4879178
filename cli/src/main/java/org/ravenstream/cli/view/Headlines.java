package org.ravenstream.cli.view;

import java.util.ArrayList;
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
import org.ravenstream.schemas.events.Recipe;

/** The few built-in figures that tell how a checkpoint is doing, by its run's first recipes. */
public final class Headlines {
    private static final Metric HELD_OUT_COMPLETION = HeldOut.onHeldOutRules(Consistency.COMPLETION);
    private static final Metric COPIED_ROWS = Memorization.copies(CopyLevel.ROW, Split.TRAIN);

    private record Column(String title, Metric metric, String papersBest) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("well-formed", Consistency.WELL_FORMED, "-"),
            new Column("valid", Consistency.VALID, "0.844"),
            new Column("C3", Consistency.C3, "0.709"),
            new Column("rules seen", Consistency.TRAINED_RULES_SEEN, "-"),
            new Column("completion", Consistency.COMPLETION, "0.624"),
            new Column("on held-out", HELD_OUT_COMPLETION, "0.148"),
            new Column("copied rows", COPIED_ROWS, "-"));

    private final Map<Metric, Figure> figures = new HashMap<>();

    public Headlines(Run run, long step, Results results) {
        Set<String> recipes = Stream.of(Task.values())
                .flatMap(task -> run.plan().firstRecipe(task).stream())
                .map(Recipe::getId)
                .collect(Collectors.toSet());
        results.finalMetrics(run, step)
                .filter(metrics -> recipes.contains(metrics.getRecipe()))
                .filter(metrics -> BuiltInEvaluators.NAMES.contains(metrics.getEvaluator()))
                .flatMap(metrics -> metrics.getFigures().stream())
                .forEach(figure -> figures.put(Metric.of(figure), figure));
    }

    /** A table of each run's untrained and last checkpoints, above the paper's best figures. */
    public static List<List<String>> table(List<Run> runs, Results results) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("", Column::title));
        for (Run run : runs) {
            for (long step : List.of(0L, run.steps())) {
                Headlines headlines = new Headlines(run, step, results);
                rows.add(row(run.name() + ", step " + step, column -> headlines.value(column.metric())));
            }
        }
        rows.add(row("the paper's best", Column::papersBest));
        return rows;
    }

    private static List<String> row(String label, Function<Column, String> cell) {
        return Stream.concat(Stream.of(label), COLUMNS.stream().map(cell)).toList();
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
        return lines;
    }

    public String value(Metric metric) {
        Figure figure = figures.get(metric);
        return figure == null ? "-" : Formats.value(figure);
    }
}
