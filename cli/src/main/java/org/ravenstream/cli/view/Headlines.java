package org.ravenstream.cli.view;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.dashboard.figures.Published;
import org.ravenstream.dashboard.figures.PublishedAccuracy;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Recipe;

/** The few built-in figures that tell how a checkpoint is doing, by some of its run's recipes. */
public final class Headlines {
    private static final Metric HELD_OUT_COMPLETION = BuiltIn.onHeldOutRules(BuiltIn.COMPLETION);
    private static final Metric COPIED_ROWS = BuiltIn.copies(CopyLevel.ROW, Split.TRAIN);

    private static final Metric LIVE_CODES = BuiltIn.on(Split.VALIDATION, BuiltIn.LIVE_CODES);
    private static final Metric PERPLEXITY = BuiltIn.on(Split.VALIDATION, BuiltIn.PERPLEXITY);

    private record Column(String title, Metric metric) {
        Domain domain() {
            return Task.domainOf(BuiltIn.taskOf(metric).label());
        }
    }

    private static final Column PROBE = new Column("best probe", BuiltIn.PROBE);
    private static final List<Column> COLUMNS = List.of(
            new Column("well-formed", BuiltIn.WELL_FORMED),
            new Column("valid", BuiltIn.VALID),
            new Column("shuffled", BuiltIn.VALID_SHUFFLED),
            new Column("C3", BuiltIn.C3),
            new Column("novel", BuiltIn.C3_NOVEL),
            new Column("rules seen", BuiltIn.TRAINED_RULES_SEEN),
            new Column("completion", BuiltIn.COMPLETION),
            new Column("by copy", BuiltIn.byCopying(BuiltIn.COMPLETION)),
            new Column("on held-out", HELD_OUT_COMPLETION),
            new Column("by copy", BuiltIn.byCopying(HELD_OUT_COMPLETION)),
            new Column("copied rows", COPIED_ROWS),
            PROBE,
            new Column("validation", BuiltIn.VALIDATION_ACCURACY),
            new Column("test", BuiltIn.TEST_ACCURACY),
            new Column("live codes", LIVE_CODES),
            new Column("perplexity", PERPLEXITY));

    private final String label;
    private final Map<Metric, Figure> figures = new HashMap<>();

    private Headlines(String label, RunView run, List<Recipe> recipes, long step) {
        this.label = label;
        recipes.stream()
                .flatMap(recipe -> BuiltIn.EVALUATORS.stream()
                        .flatMap(evaluator -> run.cards().at(recipe.getId(), evaluator, step).stream()))
                .filter(Scorecard::isFinal)
                .flatMap(card -> card.figures().stream())
                .forEach(figure -> figures.put(Metric.of(figure), figure));
        run.bestProbes(recipes).stream()
                .filter(best -> best.step() == step)
                .forEach(best -> figures.put(BuiltIn.PROBE, best.figure()));
    }

    /** A checkpoint's headlines by its run's first recipes together, and then by each further one that has any. */
    static List<Headlines> of(RunView run, long step) {
        List<Recipe> further = RecipeLabels.further(run.plan());
        List<Recipe> first = run.plan().recipes().stream()
                .filter(recipe -> !further.contains(recipe))
                .toList();
        return Stream.concat(
                        Stream.of(new Headlines("", run, first, step)),
                        further.stream()
                                .filter(recipe -> run.plan().shards(recipe, step) > 0)
                                .map(recipe -> new Headlines(
                                        RecipeLabels.brief(run.plan(), recipe), run, List.of(recipe), step)))
                .toList();
    }

    /** A table of each run's first and last checkpoints, above the paper's best figures. */
    public static List<List<String>> table(List<RunView> runs) {
        boolean probes =
                runs.stream().anyMatch(run -> run.plan().firstRecipe(Task.PROBE).isPresent());
        List<Column> columns = COLUMNS.stream()
                .filter(column -> probes || !column.equals(PROBE))
                .filter(column -> runs.stream().anyMatch(run -> run.domain() == column.domain()))
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("", columns, Column::title));
        for (RunView run : runs) {
            for (long step : ImmutableSet.of(run.request().getCheckpointSteps().get(0), run.steps())) {
                for (Headlines headlines : of(run, step)) {
                    String title = headlines.label.isEmpty() ? run.name() + ", step " + step : "  " + headlines.label;
                    rows.add(row(title, columns, column -> headlines.value(column.metric())));
                }
            }
        }
        if (runs.stream().anyMatch(run -> run.domain() == Domain.MATRICES)) {
            rows.add(row(
                    "the paper's best",
                    columns,
                    column ->
                            Published.best(column.metric()).map(Formats::share).orElse("-")));
        }
        runs.stream()
                .flatMap(run -> PublishedAccuracy.references(run).stream())
                .distinct()
                .forEach(figure -> rows.add(row(
                        figure.label(),
                        columns,
                        column -> column.metric().equals(BuiltIn.TEST_ACCURACY) ? Formats.share(figure.at()) : "-")));
        return rows;
    }

    /** A table of some recipes at some checkpoints. */
    public static List<List<String>> table(RunView run, List<Recipe> recipes, List<Long> steps) {
        List<Headlines> all = recipes.stream()
                .flatMap(recipe -> steps.stream()
                        .map(step -> new Headlines(
                                RecipeLabels.brief(run.plan(), recipe) + ", step " + step, run, List.of(recipe), step)))
                .toList();
        List<Column> columns = COLUMNS.stream()
                .filter(column -> all.stream().anyMatch(headlines -> headlines.figures.containsKey(column.metric())))
                .toList();
        return Stream.concat(
                        Stream.of(row(run.name(), columns, Column::title)),
                        all.stream()
                                .map(headlines ->
                                        row(headlines.label, columns, column -> headlines.value(column.metric()))))
                .toList();
    }

    private static List<String> row(String title, List<Column> columns, Function<Column, String> cell) {
        return Stream.concat(Stream.of(title), columns.stream().map(cell)).toList();
    }

    /** A line for each group of figures that is final. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        Figure c3 = figures.get(BuiltIn.C3);
        if (c3 != null) {
            lines.add("samples     well-formed " + value(BuiltIn.WELL_FORMED) + "  valid " + value(BuiltIn.VALID)
                    + "  C2 " + value(BuiltIn.C2) + "  C3 " + Formats.withInterval(c3) + "  rules seen "
                    + value(BuiltIn.TRAINED_RULES_SEEN));
        }
        Figure completion = figures.get(BuiltIn.COMPLETION);
        Metric trained = BuiltIn.onTrainedRules(BuiltIn.COMPLETION);
        if (completion != null && figures.containsKey(trained)) {
            lines.add("completion  " + Formats.withInterval(completion) + "  trained rules " + value(trained)
                    + "  held-out rules " + value(HELD_OUT_COMPLETION));
        }
        if (figures.containsKey(COPIED_ROWS)) {
            lines.add("copies      rows " + value(COPIED_ROWS) + "  panels "
                    + value(BuiltIn.copies(CopyLevel.PANEL, Split.TRAIN)) + "  panels in the control "
                    + value(BuiltIn.copies(CopyLevel.PANEL, Split.CONTROL)));
        }
        if (figures.containsKey(BuiltIn.C3_NOVEL)) {
            lines.add("no copying  novel C3 " + value(BuiltIn.C3_NOVEL) + "  valid when shuffled "
                    + value(BuiltIn.VALID_SHUFFLED));
        }
        for (Split split : List.of(Split.VALIDATION, Split.TEST)) {
            Figure accuracy = figures.get(BuiltIn.on(split, BuiltIn.ACCURACY));
            if (accuracy != null) {
                lines.add("accuracy    " + split.label() + " " + Formats.withInterval(accuracy));
            }
        }
        if (figures.containsKey(LIVE_CODES)) {
            lines.add("codes       live " + value(LIVE_CODES) + "  perplexity " + value(PERPLEXITY));
        }
        Figure probe = figures.get(BuiltIn.PROBE);
        if (probe != null) {
            return List.of("best probe  " + Formats.withInterval(probe) + "  " + Formats.pairs(probe.getLabels()));
        }
        return label.isEmpty()
                ? lines
                : lines.stream().map(line -> line + "  (" + label + ")").toList();
    }

    private String value(Metric metric) {
        Figure figure = figures.get(metric);
        if (figure == null) {
            return "-";
        }
        return metric.equals(HELD_OUT_COMPLETION) ? Formats.withTrials(figure) : Formats.value(figure);
    }
}
