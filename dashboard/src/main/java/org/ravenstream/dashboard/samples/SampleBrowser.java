package org.ravenstream.dashboard.samples;

import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.rules.Verdict;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Copies;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.Verdicts;

/** One recipe's samples, fetched from the log a shard at a time as they are asked for. */
public record SampleBrowser(ShardFinder finder, RunView run, Recipe recipe) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** An unfinished checkpoint's shard may not exist, and a search for it would go through the whole topic. */
    private static final Duration PATIENCE_IF_UNFINISHED = Duration.ofSeconds(1);

    /** Shards are drawn nearly in order, so those of an unfinished checkpoint lie at most this far past their count. */
    private static final int OUT_OF_TURN = 1;

    private static final int MAX_FRAMES = 12;

    /** The checkpoints that have scored samples. */
    public List<Long> steps() {
        return List.copyOf(history().keySet());
    }

    /** The newest checkpoint whose samples are all scored, or else the newest that has any. */
    public Optional<Long> usualStep() {
        return Streams.findLast(history().values().stream().filter(Scorecard::isFinal))
                .map(Scorecard::step)
                .or(() -> Streams.findLast(steps().stream()));
    }

    public Hits<Sample> page(long step, SampleFilter filter, int from, int size) {
        int shards = history().containsKey(step) ? run.plan().shards(recipe, step) : 0;
        return Hits.search(
                from,
                size,
                shards,
                perShard(),
                shard -> shard(step, shard).stream().filter(filter),
                Sample::index);
    }

    /** A checkpoint's figures for some rules, as far as the evaluators break them down so. */
    public List<Count> counts(long step, RuleChoice rules) {
        Function<Metric, Optional<Figure>> figure = whole -> {
            Metric metric = rules.narrow(whole);
            return run.cards()
                    .at(recipe.getId(), BuiltIn.evaluatorOf(metric), step)
                    .flatMap(card -> card.figure(metric));
        };
        if (completes()) {
            return Count.of(figure.apply(BuiltIn.COMPLETION), "answers are right", Map.of("verdict", "right"))
                    .toList();
        }
        return Streams.concat(
                        Count.of(figure.apply(BuiltIn.C3), "matrices are C3", Map.of("verdict", "c3")),
                        Count.of(
                                figure.apply(BuiltIn.C3_NOVEL),
                                "are C3 with no copied row",
                                Map.of("verdict", "c3", "copy", "none")),
                        Count.of(figure.apply(BuiltIn.C2), "are C2", Map.of("verdict", "c2")),
                        Count.of(
                                figure.apply(rules.isAny() ? BuiltIn.VALID : BuiltIn.ROWS), "rows are valid", Map.of()),
                        Count.of(
                                figure.apply(BuiltIn.copies(CopyLevel.COPIED_ROW, Split.TRAIN)),
                                "rows are copies",
                                Map.of("copy", "row")))
                .toList();
    }

    public Optional<Sample> at(long step, int index) {
        return isOrdered(step, index)
                ? shard(step, index / perShard()).stream()
                        .filter(sample -> sample.index() == index)
                        .findFirst()
                : Optional.empty();
    }

    /** The sample with one index through the checkpoints, more of them early, where learning is fastest. */
    public List<Sample> follow(int index) {
        List<Long> steps =
                steps().stream().filter(step -> isOrdered(step, index)).toList();
        IntStream places = steps.size() <= MAX_FRAMES
                ? IntStream.range(0, steps.size())
                : IntStream.range(0, MAX_FRAMES)
                        .map(frame -> frame
                                + (int) Math.round(
                                        (steps.size() - MAX_FRAMES) * Math.pow(frame / (MAX_FRAMES - 1.0), 3)));
        return places.mapToObj(place -> at(steps.get(place), index))
                .flatMap(Optional::stream)
                .toList();
    }

    private NavigableMap<Long, Scorecard> history() {
        return run.cards().history(recipe.getId(), BuiltIn.CONSISTENCY);
    }

    private boolean completes() {
        return recipe.getTask().equals(Task.COMPLETE.label());
    }

    private boolean isOrdered(long step, int index) {
        return index / perShard() < run.plan().shards(recipe, step);
    }

    private int particles() {
        return Integer.parseInt(recipe.getSettings().getOrDefault("particles", "1"));
    }

    private int perShard() {
        return recipe.getShardSize() * particles();
    }

    private List<Sample> shard(long step, int shard) {
        JobId job = new JobId(run.id(), recipe.getId(), step, shard);
        Optional<Verdicts> verdicts = find(Topics.VERDICTS, BuiltIn.CONSISTENCY, job);
        if (verdicts.isEmpty()) {
            return List.of();
        }
        Optional<Completions> completions =
                completes() ? find(Topics.COMPLETIONS, BuiltIn.CONSISTENCY, job) : Optional.empty();
        List<Matrix> truths =
                completions.map(event -> Matrix.unpack(event.getPuzzles())).orElse(List.of());
        Optional<Copies> copies = completes() ? Optional.empty() : find(Topics.COPIES, BuiltIn.MEMORIZATION, job);
        List<Matrix> matrices = Matrix.unpack(verdicts.get().getMatrices());
        List<RuleSet> rows =
                verdicts.get().getRowRules().stream().map(RuleSet::ofIds).toList();
        return IntStream.range(0, matrices.size())
                .mapToObj(i -> new Sample(
                        step,
                        shard * perShard() + i,
                        matrices.get(i),
                        new Verdict(rows.get(3 * i), rows.get(3 * i + 1), rows.get(3 * i + 2)),
                        completions.map(event -> new Sample.Puzzle(
                                truths.get(i / particles()),
                                new Rule(verdicts.get().getPuzzleRules().get(i)),
                                event.getOwnRule())),
                        copies.map(event -> copyOf(event, i)).orElse(Sample.Copy.UNKNOWN)))
                .toList();
    }

    private static Sample.Copy copyOf(Copies copies, int matrix) {
        if (copies.getArrangementFreeMatrices().contains(matrix)) {
            return Sample.Copy.MATRIX;
        }
        return copies.getArrangementFreeRows().stream().anyMatch(row -> row / Matrix.ROWS == matrix)
                ? Sample.Copy.ROW
                : Sample.Copy.NONE;
    }

    private <V extends SpecificRecord> Optional<V> find(Topic<V> topic, String evaluator, JobId job) {
        return run.cards()
                .at(job.recipe(), evaluator, job.step())
                .filter(card -> card.isFinal() || job.shard() < card.header().getShards() + OUT_OF_TURN)
                .flatMap(card ->
                        finder.find(topic, job, card.time(), card.isFinal() ? PATIENCE : PATIENCE_IF_UNFINISHED));
    }
}
