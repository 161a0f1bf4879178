package org.ravenstream.evaluators.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Stats;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StepRange;

class FrameworkTest {
    private static final Metric BLANK = Metric.named("blank");
    private static final Metric SCORE = Metric.named("score");
    private static final Matrix FULL = Bench.SPEC.matrixAt(Split.TEST, 0);

    /** A user's evaluator: the share of matrices whose last panel is empty. */
    private static final class Blanks implements Evaluator {
        @Override
        public String name() {
            return "blanks";
        }

        @Override
        public void score(Shard shard, Tally tally) {
            long blank = shard.matrices().stream()
                    .filter(matrix -> matrix.equals(matrix.withoutLastPanel()))
                    .count();
            tally.add(BLANK, Share.of(blank, shard.matrices().size()));
            shard.matrices().forEach(matrix -> tally.addNumber(SCORE, matrix.equals(FULL) ? 1e9 + 0.3 : 1e9 - 2));
        }
    }

    @TempDir
    Path directory;

    private Bench bench;

    @BeforeEach
    void start() {
        bench = new Bench(new Blanks(), Runnable::run, directory.resolve("prepared"));
    }

    @AfterEach
    void stop() {
        bench.close();
    }

    @Test
    void countsGrowAsShardsArriveAndAreFinalOnceAllAreIn() {
        bench.sendSamples(10, 1, 2, shard(3, 10));
        Metrics partial = bench.newest(false);
        bench.sendSamples(100, 0, 2, shard(9, 10));
        bench.sendSamples(10, 0, 2, shard(4, 10));
        Metrics whole = bench.newest(false);

        assertThat(partial.getIsFinal()).isFalse();
        assertThat(Bench.counts(partial, BLANK)).isEqualTo("3/10");
        assertThat(whole.getIsFinal()).isTrue();
        assertThat(Bench.counts(whole, BLANK)).isEqualTo("7/20");
    }

    @Test
    void aShardWrittenTwiceReplacesItself() {
        bench.sendSamples(10, 0, 2, shard(3, 10));
        bench.sendSamples(10, 0, 2, shard(5, 10));
        Metrics metrics = bench.newest(false);

        assertThat(Bench.counts(metrics, BLANK)).isEqualTo("5/10");
        assertThat(metrics.getIsFinal()).isFalse();
    }

    @Test
    void askingForMoreShardsReopensAFinalFigure() {
        bench.sendSamples(10, 0, 1, shard(3, 10));
        bench.sendSamples(10, 1, 3, shard(3, 10));

        assertThat(bench.newest(false).getIsFinal()).isFalse();
    }

    @Test
    void aShareHasWilsonsNinetyPercentInterval() {
        bench.sendSamples(0, 0, 1, shard(20, 100));
        Figure figure = Bench.figure(bench.newest(false), BLANK);

        assertThat(figure.getLow()).isCloseTo(0.14250, within(1e-5));
        assertThat(figure.getHigh()).isCloseTo(0.27330, within(1e-5));
    }

    @Test
    void theMeanCoversTheLastTenFinalCheckpointsByStepNotByArrival() {
        IntStream.of(12, 3, 11, 10, 9, 8, 7, 6, 5, 4, 2, 1)
                .forEach(n -> bench.sendSamples(10L * n, 0, 1, shard(n, 100)));
        bench.sendSamples(130, 0, 2, shard(100, 100));
        Metrics mean = bench.newest(true);

        assertThat(mean.getMean()).isEqualTo(new StepRange(30L, 10));
        assertThat(mean.getStep()).isEqualTo(120);
        assertThat(Bench.figure(mean, BLANK).getValue()).isCloseTo(0.075, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"true, 400", "false, 100"})
    void theMeanPoolsItsIntervalOnlyOverFreshNoise(boolean freshNoise, double trials) {
        for (long step = 1; step <= 4; step++) {
            bench.send(Topics.SAMPLES.message(
                    new Samples(Bench.header(Task.GENERATE, step, 0, 1, freshNoise), Matrix.pack(shard(20, 100)))));
        }
        assertThat(Bench.figure(bench.newest(true), BLANK).getTrials()).isCloseTo(trials, within(1e-9));
    }

    @Test
    void theUntrainedCheckpointIsInNoMeanWithOthers() {
        bench.sendSamples(0, 0, 1, shard(90, 100));
        assertThat(bench.newest(true).getMean()).isEqualTo(new StepRange(0L, 1));

        bench.sendSamples(10, 0, 1, shard(10, 100));
        bench.sendSamples(20, 0, 1, shard(20, 100));
        bench.sendSamples(0, 0, 1, shard(90, 100));

        assertThat(Bench.figure(bench.newest(true), BLANK).getValue()).isCloseTo(0.15, within(1e-12));
    }

    @Test
    void numbersHaveTheMeanAndIntervalOfAllShardsTogether() {
        bench.sendSamples(10, 0, 2, shard(1, 10));
        bench.sendSamples(10, 1, 2, shard(29, 30));

        Figure figure = Bench.figure(bench.newest(false), SCORE);

        Stats all = Stats.of(IntStream.range(0, 40).mapToDouble(i -> i < 30 ? -2 : 0.3));
        assertThat(figure.getValue() - 1e9).isCloseTo(all.mean(), within(1e-5));
        assertThat(figure.getHigh() - figure.getValue())
                .isCloseTo(1.6449 * all.sampleStandardDeviation() / Math.sqrt(40), within(1e-4));
        assertThat(figure.getTotal()).isEqualTo(40);
        assertThat(figure.getCount()).isNull();

        bench.sendSamples(20, 0, 1, shard(0, 10));
        Figure mean = Bench.figure(bench.newest(true), SCORE);
        assertThat(mean.getValue() - 1e9).isCloseTo((all.mean() + 0.3) / 2, within(1e-5));
        assertThat(mean.getHigh() - mean.getValue())
                .isCloseTo((figure.getHigh() - figure.getValue()) / 2, within(1e-5));
    }

    @Test
    void theAnswersToOnePuzzleAreOneTrialOfAMean() {
        bench.send(Topics.COMPLETIONS.message(new Completions(
                Bench.header(Task.COMPLETE, 10, 0, 1, false),
                Matrix.pack(shard(0, 3)),
                List.of(0, 0, 0),
                4,
                ByteBuffer.allocate(12 * Matrix.PANEL_CELLS),
                false)));

        assertThat(Bench.figure(bench.newest(false), SCORE))
                .extracting(Figure::getTotal, Figure::getTrials)
                .containsExactly(12L, 3.0);
    }

    @Test
    void aCountAboveItsTotalIsNoShare() {
        assertThatThrownBy(() -> Share.of(11, 10)).hasMessageContaining("addNumber");
    }

    @Test
    void earlyShardsWaitUntilTheirDatasetIsPrepared() {
        List<Runnable> preparations = new ArrayList<>();
        try (Bench slow = new Bench(new Blanks(), preparations::add, directory.resolve("slow"))) {
            slow.sendSamples(0, 0, 2, shard(1, 10));
            slow.sendSamples(0, 1, 2, shard(2, 10));
            slow.passTime();
            assertThat(slow.read(Topics.METRICS)).isEmpty();
            assertThat(preparations).hasSize(1);

            preparations.get(0).run();
            slow.sendSamples(0, 1, 2, shard(5, 10));
            slow.passTime();
            assertThat(Bench.counts(slow.newest(false), BLANK)).isEqualTo("6/20");
        }
    }

    @Test
    void aDeletedRunsShardsAreSkippedAndItsTombstonesClearTheState() {
        bench.send(Topics.SAMPLES.message(new Samples(
                ShardHeader.newBuilder(Bench.header(Task.GENERATE, 0, 0, 1, false))
                        .setRun("deleted")
                        .build(),
                Matrix.pack(shard(1, 1)))));
        assertThat(bench.read(Topics.METRICS)).isEmpty();

        bench.sendSamples(0, 0, 1, shard(3, 10));
        assertThat(bench.storedEntries()).isEqualTo(2);
        bench.sendBytes(Topics.SAMPLES, "run/generate/0/0", null);
        assertThat(bench.storedEntries()).isZero();
    }

    @Test
    void aBadRecordStopsOnlyItself() {
        bench.sendBytes(Topics.SAMPLES, "key", "junk".getBytes(UTF_8));
        bench.send(Topics.SAMPLES.message(
                new Samples(Bench.header(Task.GENERATE, 5, 0, 1, false), ByteBuffer.allocate(100))));
        bench.sendSamples(10, 0, 1, shard(3, 10));

        assertThat(bench.read(Topics.DEAD_LETTERS))
                .extracting(letter -> letter.getOffset() + ": " + letter.getReason())
                .containsExactly(
                        "0: not in the Confluent wire format",
                        "1: 100 bytes are not a whole number of 243-cell matrices");
        assertThat(bench.read(Topics.JOBS))
                .extracting(job -> job.getKind() + " at " + job.getStep())
                .containsExactly("refused at 5");
        assertThat(Bench.counts(bench.newest(false), BLANK)).isEqualTo("3/10");
    }

    private static List<Matrix> shard(int blank, int size) {
        return IntStream.range(0, size)
                .mapToObj(i -> i < blank ? FULL.withoutLastPanel() : FULL)
                .toList();
    }
}
