package org.ravenstream.dashboard.report;

import com.google.common.collect.Streams;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Recipe;

/** The tables on runs that answer eight-choice puzzles, at their last checkpoints. */
record AnswerTables(List<Selection.Group> groups, ShardFinder finder) {
    /** Reading more answers would fill the heap, and add little. */
    private static final int MAX_PUZZLES = 20_000;

    /** The same number of puzzles go into each. */
    private record Readouts(RuleReadout trained, RuleReadout untrained) {}

    Stream<Table> all() {
        return Stream.of(configurations(), codes());
    }

    private Table configurations() {
        List<String> names = groups.stream()
                .flatMap(group -> group.runs().stream())
                .flatMap(run -> lastScored(run, BuiltIn.TEST_ACCURACY).stream())
                .flatMap(card -> card.metrics().stream())
                .flatMap(metric -> Stream.ofNullable(metric.labels().get(BuiltIn.GROUP)))
                .distinct()
                .sorted()
                .toList();
        List<Table.Row> rows = groups.stream()
                .filter(unused -> names.size() > 1)
                .map(group -> new Table.Row(
                        List.of(group.label()),
                        names.stream().map(name -> accuracyOn(name, group)).toList()))
                .toList();
        return new Table("configurations", "Test accuracy by configuration", List.of("run"), names, rows);
    }

    private static Table.Cell accuracyOn(String configuration, Selection.Group group) {
        Metric metric = BuiltIn.TEST_ACCURACY.with(BuiltIn.GROUP, configuration);
        return new Table.Cell(
                group.runs().stream()
                        .flatMap(run ->
                                lastScored(run, BuiltIn.TEST_ACCURACY).flatMap(card -> card.figure(metric)).stream())
                        .map(Figure::getValue)
                        .toList(),
                Optional.empty());
    }

    private Table codes() {
        return new Table(
                "codes",
                "Rules told from codes, by balanced accuracy",
                List.of("run"),
                List.of("trained", "untrained", "shuffled", "puzzles fitted", "puzzles tested"),
                groups.stream()
                        .map(this::codesOf)
                        .filter(row -> !row.cells().get(0).values().isEmpty())
                        .toList());
    }

    private Table.Row codesOf(Selection.Group group) {
        List<Readouts> seeds =
                group.runs().stream().flatMap(run -> readoutsOf(run).stream()).toList();
        Function<Function<Readouts, OptionalDouble>, Table.Cell> cell = figure -> new Table.Cell(
                seeds.stream()
                        .flatMapToDouble(seed -> figure.apply(seed).stream())
                        .boxed()
                        .toList(),
                Optional.empty());
        Function<Function<RuleReadout, List<Answer>>, Table.Cell> count = set -> Table.Cell.whole(seeds.stream()
                .map(seed -> (double) set.apply(seed.trained()).size())
                .sorted()
                .limit(1)
                .toList());
        return new Table.Row(
                List.of(group.label(seeds.size())),
                List.of(
                        cell.apply(seed -> seed.trained().accuracy()),
                        cell.apply(seed -> seed.untrained().accuracy()),
                        cell.apply(seed -> seed.trained().shuffled().accuracy()),
                        count.apply(RuleReadout::fitted),
                        count.apply(RuleReadout::tested)));
    }

    /** A fork has no untrained checkpoint, and so no readout. */
    private Optional<Readouts> readoutsOf(RunView run) {
        long last = lastScored(run, BuiltIn.TEST_ACCURACY).map(Scorecard::step).orElse(0L);
        if (last == 0 || run.newest(BuiltIn.on(Split.TEST, BuiltIn.LIVE_CODES)).isEmpty()) {
            return Optional.empty();
        }
        List<List<Answer>> fitted = firstAndLast(run, BuiltIn.VALIDATION_ACCURACY, last);
        List<List<Answer>> tested = firstAndLast(run, BuiltIn.TEST_ACCURACY, last);
        return Optional.of(new Readouts(
                new RuleReadout(fitted.get(1), tested.get(1)), new RuleReadout(fitted.get(0), tested.get(0))));
    }

    /** The answers of step 0 and of the last, to the puzzles that both have answered. */
    private List<List<Answer>> firstAndLast(RunView run, Metric accuracy, long last) {
        List<Answer> before = answers(run, accuracy, 0, MAX_PUZZLES);
        List<Answer> after = answers(run, accuracy, last, before.size());
        return List.of(before.subList(0, after.size()), after);
    }

    private List<Answer> answers(RunView run, Metric accuracy, long step, int most) {
        Scorecard card = run.history(accuracy).get(step);
        if (card == null || !card.isFinal() || most == 0) {
            return List.of();
        }
        Recipe recipe = run.plan().firstRecipe(accuracy).orElseThrow();
        int shards =
                Math.min(card.header().getShards(), IntMath.divide(most, recipe.getShardSize(), RoundingMode.CEILING));
        List<JobId> jobs = IntStream.range(0, shards)
                .mapToObj(shard -> new JobId(run.id(), recipe.getId(), step, shard))
                .toList();
        return finder.findAll(Topics.ANSWERS, jobs).stream()
                .flatMap(shard -> shard.getAnswers().stream())
                .limit(most)
                .toList();
    }

    private static Optional<Scorecard> lastScored(RunView run, Metric metric) {
        return Streams.findLast(run.history(metric).values().stream().filter(Scorecard::isFinal));
    }
}
