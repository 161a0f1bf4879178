package org.ravenstream.dashboard.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.dashboard.figures.Published;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.events.Recipe;

/**
 * The tables of a report.
 *
 * @param window over how many of a recipe's last checkpoints each run's figure is averaged
 */
public record ReportTables(Selection selection, ShardFinder finder, int window) {
    private static final Map<String, Metric> FIGURES = ImmutableMap.<String, Metric>builder()
            .put("valid", BuiltIn.VALID)
            .put("when shuffled", BuiltIn.VALID_SHUFFLED)
            .put("C3", BuiltIn.C3)
            .put("novel C3", BuiltIn.C3_NOVEL)
            .put("C23", BuiltIn.C23)
            .put("completion", BuiltIn.COMPLETION)
            .put("by copying", BuiltIn.byCopying(BuiltIn.COMPLETION))
            .put("on held-out", Published.HELD_OUT_COMPLETION)
            .put("held-out by copying", BuiltIn.byCopying(Published.HELD_OUT_COMPLETION))
            .put("copied rows", BuiltIn.copies(CopyLevel.ROW, Split.TRAIN))
            .put("copied panels", Published.COPIED_PANELS)
            .put("in the control", BuiltIn.copies(CopyLevel.PANEL, Split.CONTROL))
            .put("probe", BuiltIn.PROBE)
            .put("validation", BuiltIn.VALIDATION_ACCURACY)
            .put("test", BuiltIn.TEST_ACCURACY)
            .buildOrThrow();
    private static final List<String> COLUMNS = Stream.concat(FIGURES.keySet().stream(), Stream.of("held-out puzzles"))
            .toList();

    public ReportTables {
        if (window < 1) {
            throw new InvalidInputException("--last: " + window + " is out of range; give 1 or more checkpoints");
        }
    }

    public String method() {
        return "Each figure is "
                + (window == 1
                        ? "that of the last scored checkpoint"
                        : "the mean of the last " + window + " scored checkpoints")
                + ": the mean and standard deviation over seeds, then in brackets the paper's own for that model"
                + (selection.of(Domain.MATRICES).members().isEmpty() ? "" : " at a million steps") + ".";
    }

    /** The results, those of any further recipes, how the learning went, and what answers show. */
    public List<Table> all() {
        return Streams.concat(
                        Stream.of(results(), recipes()),
                        new LearningTables(selection.of(Domain.MATRICES).groups()).all(),
                        new AnswerTables(selection.of(Domain.CHOICES).groups(), finder).all())
                .filter(table -> !table.rows().isEmpty())
                .map(Table::withoutEmptyColumns)
                .toList();
    }

    public Table results() {
        List<Table.Row> rows = new ArrayList<>();
        for (Selection.Group group : selection.groups()) {
            RunView first = group.runs().get(0);
            rows.add(new Table.Row(
                    List.of(
                            group.label(),
                            first.model(),
                            first.settings().getOrDefault("per-rule", ""),
                            String.valueOf(group.runs().size()),
                            stepsOf(group)),
                    cells(group.runs(), RunView::readings, metric -> Published.beside(first, metric))));
        }
        if (!selection.of(Domain.MATRICES).members().isEmpty()) {
            rows.add(new Table.Row(
                    List.of("the paper's best", "", "4000", "", "1000000"),
                    cells(List.of(), RunView::readings, Published::best)));
        }
        return new Table("results", "Results", List.of("run", "model", "per rule", "seeds", "step"), COLUMNS, rows)
                .withoutEmptyColumns();
    }

    private Table recipes() {
        List<Table.Row> rows = selection.groups().stream()
                .flatMap(group -> group.runs().stream()
                        .flatMap(run -> RecipeLabels.further(run.plan()).stream())
                        .distinct()
                        .map(recipe -> rowOf(recipe, group)))
                .toList();
        return new Table(
                "recipes", "Further recipes", List.of("run", "task", "recipe", "seeds", "step"), COLUMNS, rows);
    }

    /** A replay may have reached only some seeds, or only early checkpoints. */
    private Table.Row rowOf(Recipe recipe, Selection.Group group) {
        List<RunView> having = group.runs().stream()
                .filter(run -> run.plan().recipe(recipe.getId()).isPresent())
                .toList();
        List<Long> steps = having.stream()
                .flatMap(run ->
                        Streams.findLast(run.cards().history(recipe.getId(), BuiltIn.CONSISTENCY).values().stream()
                                        .filter(Scorecard::isFinal))
                                .stream())
                .map(Scorecard::step)
                .toList();
        return new Table.Row(
                List.of(
                        group.name(),
                        recipe.getTask(),
                        RecipeLabels.brief(having.get(0).plan(), recipe),
                        String.valueOf(steps.size()),
                        listed(steps.stream())),
                cells(
                        group.runs(),
                        (run, metric) -> metric.equals(BuiltIn.PROBE)
                                ? run.bestProbes(List.of(recipe))
                                : run.readings(recipe, metric),
                        metric -> Optional.empty()));
    }

    /** A cell for each figure, and then the fewest puzzles that a checkpoint's held-out completion among them rests on. */
    private List<Table.Cell> cells(
            List<RunView> runs,
            BiFunction<RunView, Metric, List<Reading>> readings,
            Function<Metric, Optional<Double>> published) {
        List<Table.Cell> cells = new ArrayList<>();
        for (Metric metric : FIGURES.values()) {
            List<Double> means = new ArrayList<>();
            for (RunView run : runs) {
                lastOf(readings.apply(run, metric))
                        .mapToDouble(Reading::value)
                        .average()
                        .ifPresent(means::add);
            }
            cells.add(new Table.Cell(means, published.apply(metric)));
        }
        cells.add(Table.Cell.fewestTrials(
                runs.stream().flatMap(run -> lastOf(readings.apply(run, Published.HELD_OUT_COMPLETION)))));
        return cells;
    }

    /** The untrained checkpoint is never part of a mean with trained ones. */
    private Stream<Reading> lastOf(List<Reading> readings) {
        List<Reading> finals = readings.stream().filter(Reading::isFinal).toList();
        return Lists.reverse(finals).stream()
                .filter(reading -> reading.step() > 0 || finals.size() == 1)
                .limit(window);
    }

    private static String stepsOf(Selection.Group group) {
        boolean finished = group.runs().stream().allMatch(run -> run.status().state() == RunStatus.State.FINISHED);
        return listed(group.runs().stream().map(run -> run.status().step())) + (finished ? "" : " (unfinished)");
    }

    private static String listed(Stream<Long> steps) {
        return steps.distinct().sorted().map(String::valueOf).collect(joining(", "));
    }
}
