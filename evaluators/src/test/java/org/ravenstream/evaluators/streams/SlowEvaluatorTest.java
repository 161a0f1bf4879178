package org.ravenstream.evaluators.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Topics;

/** A plugin's code runs on another thread, which these tests run by hand. */
class SlowEvaluatorTest {
    private static final Metric SIZE = Metric.named("size");

    private final Deque<Runnable> scoring = new ArrayDeque<>();

    @TempDir
    Path directory;

    private final Evaluator evaluator = new Evaluator() {
        @Override
        public String name() {
            return "slow";
        }

        @Override
        public void score(Shard shard, Tally tally) {
            if (shard.matrices().size() == 3) {
                throw new NoClassDefFoundError("a/Library");
            }
            tally.add(SIZE, Share.of(shard.matrices().size(), 10));
        }
    };

    @Test
    void shardsWaitWhileItHangsAndAreEachCountedOnceAfterwards() {
        try (Bench bench = new Bench(evaluator, Runnable::run, scoring::add, directory)) {
            bench.sendSamples(0, 0, 2, matrices(1));
            bench.sendSamples(0, 1, 2, matrices(4));
            bench.passTime();
            assertThat(bench.read(Topics.METRICS)).isEmpty();
            assertThat(scoring).hasSize(1);

            drain(bench);
            assertThat(Bench.counts(bench.newest(false), SIZE)).isEqualTo("5/20");
        }
    }

    @Test
    void aShardThatIsReplacedWhileItIsScoredCountsAsTheNewOne() {
        try (Bench bench = new Bench(evaluator, Runnable::run, scoring::add, directory)) {
            bench.sendSamples(0, 0, 1, matrices(1));
            bench.sendSamples(0, 0, 1, matrices(2));
            drain(bench);
            assertThat(bench.read(Topics.METRICS))
                    .filteredOn(metrics -> metrics.getMean() == null)
                    .extracting(metrics -> Bench.counts(metrics, SIZE))
                    .containsExactly("2/10");
        }
    }

    @Test
    void anErrorCostsOnlyItsShard() {
        try (Bench bench = new Bench(evaluator, Runnable::run, scoring::add, directory)) {
            bench.sendSamples(0, 0, 1, matrices(3));
            bench.sendSamples(5, 0, 1, matrices(2));
            drain(bench);
            assertThat(bench.read(Topics.DEAD_LETTERS))
                    .singleElement()
                    .satisfies(letter -> assertThat(letter.getRun() + " " + letter.getReason())
                            .isEqualTo("run java.lang.NoClassDefFoundError: a/Library"));
            assertThat(bench.newest(false).getStep()).isEqualTo(5);
        }
    }

    private void drain(Bench bench) {
        while (!scoring.isEmpty()) {
            scoring.remove().run();
            bench.passTime();
        }
    }

    private static List<Matrix> matrices(int count) {
        return Bench.SPEC.matrices(Split.TEST).limit(count).toList();
    }
}
