package org.ravenstream.evaluators.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.evaluators.builtin.Accuracy;
import org.ravenstream.evaluators.builtin.CodeUsage;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.DeadLetter;
import org.ravenstream.schemas.events.Metrics;

class AnswerEvaluatorsTest {
    private static final Metric USAGE = BuiltIn.on(Split.TEST, BuiltIn.CODE_USAGE);
    private static final Executor NEVER = task -> {};

    @TempDir
    Path directory;

    @Test
    void accuracyIsCountedInAllByGroupAndByEachOfAPuzzlesRules() {
        try (Bench bench = new Bench(new Accuracy(), NEVER, directory)) {
            bench.send(shard(0, answer("center", true, List.of(), "a", "b"), answer("center", false, List.of(), "a")));
            bench.send(shard(1, answer("2x2", true, List.of(), "b")));
            Metrics metrics = bench.newest(false);

            assertThat(metrics.getIsFinal()).isTrue();
            assertThat(Stream.of(
                                    BuiltIn.TEST_ACCURACY,
                                    BuiltIn.TEST_ACCURACY.with("group", "center"),
                                    BuiltIn.TEST_ACCURACY.with("group", "2x2"),
                                    BuiltIn.TEST_ACCURACY.with("rule", "a"),
                                    BuiltIn.TEST_ACCURACY.with("rule", "b"))
                            .map(metric -> Bench.counts(metrics, metric)))
                    .containsExactly("2/3", "1/2", "1/1", "1/2", "2/2");
        }
    }

    @Test
    void histogramsAddUpOverShardsAndAShardWrittenTwiceCountsOnce() {
        try (Bench bench = new Bench(new CodeUsage(), NEVER, directory)) {
            bench.send(shard(0, answer("center", true, List.of(3, 3), "a")));
            bench.send(shard(1, answer("center", true, List.of(0, 2), "a", "b")));
            bench.send(shard(0, answer("center", true, List.of(0, 1), "a")));
            Metrics metrics = bench.newest(false);

            assertThat(Bench.figure(metrics, USAGE).getBins()).containsExactly(2L, 1L, 1L, 0L);
            assertThat(Bench.figure(metrics, USAGE.with("rule", "b")).getBins()).containsExactly(1L, 0L, 1L, 0L);
            assertThat(Bench.figure(metrics, USAGE.with("position", 1)).getBins())
                    .containsExactly(0L, 1L, 1L, 0L);
            assertThat(Bench.figure(metrics, BuiltIn.on(Split.TEST, BuiltIn.LIVE_CODES))
                            .getValue())
                    .isEqualTo(3);
            // The shares ½, ¼ and ¼ have an entropy of 1.5 bits.
            assertThat(Bench.figure(metrics, BuiltIn.on(Split.TEST, BuiltIn.PERPLEXITY))
                            .getValue())
                    .isCloseTo(Math.pow(2, 1.5), within(1e-9));
            assertThat(Bench.figure(
                                    metrics,
                                    BuiltIn.on(Split.TEST, BuiltIn.PERPLEXITY).with("rule", "b"))
                            .getValue())
                    .isCloseTo(2, within(1e-9));
        }
    }

    @Test
    void aModelWithoutCodesIsScoredWithNoFigures() {
        try (Bench bench = new Bench(new CodeUsage(), NEVER, directory)) {
            bench.send(shard(0, answer("center", true, List.of(), "a")));
            bench.send(shard(1, answer("center", true, List.of(), "a")));
            Metrics mean = bench.newest(true);

            assertThat(mean.getIsFinal()).isTrue();
            assertThat(mean.getFigures()).isEmpty();
        }
    }

    @Test
    void aCodeOutsideTheCodebookIsADeadLetter() {
        try (Bench bench = new Bench(new CodeUsage(), NEVER, directory)) {
            bench.send(shard(0, answer("center", true, List.of(4), "a")));

            assertThat(bench.read(Topics.DEAD_LETTERS))
                    .singleElement()
                    .extracting(DeadLetter::getReason)
                    .asString()
                    .contains("not in the codebook");
            assertThat(bench.read(Topics.METRICS)).isEmpty();
        }
    }

    private static Answer answer(String group, boolean right, List<Integer> codes, String... rules) {
        return new Answer(0, group, List.of(rules), 5, right ? 5 : 2, List.of(), codes, null);
    }

    private static Message<Answers> shard(int number, Answer... answers) {
        return Topics.ANSWERS.message(
                new Answers(Bench.header(Task.ANSWER, 10, number, 2, false), "test", 4, List.of(answers)));
    }
}
