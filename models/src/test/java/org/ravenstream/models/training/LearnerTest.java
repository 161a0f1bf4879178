package org.ravenstream.models.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Objective;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

class LearnerTest {
    private final List<Matrix> data =
            MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(50).toList();

    @ParameterizedTest
    @CsvSource({
        "set-model, seed=0",
        "masked-sets, order=random",
        "masked-cells, seed=0",
        "dit-tiny, seed=0",
        "sit-tiny, depth=1",
        "edm-tiny, dropout=0.13",
        "gpt2-tiny, dropout=0.1"
    })
    void aRestoredLearnerGoesOnExactlyAsTheOriginal(String name, String setting) throws IOException {
        Presets preset = Presets.of(name, "steps=20", "batch=8", setting);
        Snapshot halfway;
        Snapshot end;
        try (Learner learner = preset.learner(data)) {
            halfway = trainTo(9, learner, () -> {});
            end = trainTo(20, learner, () -> {});
        }
        try (Learner learner = preset.learner(MatrixSet.unlabelled(data), halfway)) {
            assertThat(bytes(trainTo(20, learner, () -> {})))
                    .isEqualTo(bytes(end))
                    .isNotEqualTo(bytes(halfway));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"set-model", "dit-tiny"})
    void forcedGarbageCollectionChangesNoGradient(String name) throws IOException {
        Presets preset = Presets.of(name, "steps=12", "batch=8");
        Snapshot undisturbed;
        try (Learner learner = preset.learner(data)) {
            undisturbed = trainTo(12, learner, () -> {});
        }
        // Collections also run during native calls, and freed native buffers are overwritten at once.
        ScheduledExecutorService collector = Executors.newSingleThreadScheduledExecutor();
        Runnable collect = () -> {
            System.gc();
            IntStream.range(0, 200)
                    .forEach(i -> ByteBuffer.allocateDirect(8 + 8 * i).putDouble(Double.NaN));
        };
        Future<?> collecting = collector.scheduleWithFixedDelay(collect, 0, 10, TimeUnit.MILLISECONDS);
        try (Learner learner = preset.learner(data)) {
            assertThat(bytes(trainTo(12, learner, collect))).isEqualTo(bytes(undisturbed));
            assertThat(collecting).isNotDone();
        } finally {
            collector.shutdownNow();
        }
    }

    @Test
    void anotherSeedGivesOtherWeights() throws IOException {
        Presets first = Presets.of("set-model", "seed=1");
        Presets second = Presets.of("set-model", "seed=2");

        assertThat(bytes(Learner.untrained(first.model(), first.settings())))
                .isNotEqualTo(bytes(Learner.untrained(second.model(), second.settings())));
    }

    @Test
    void aLossThatIsNotFiniteNamesItsStep() {
        Presets preset = Presets.of("dit-tiny", "batch=2");
        Snapshot start = Learner.untrained(preset.model(), preset.settings());
        start.weights().get("final_layer.linear.bias").values()[0] = Float.NaN;

        try (Learner learner = preset.learner(
                MatrixSet.unlabelled(data),
                new Snapshot(7, start.weights(), start.averaged(), start.optimiserState()))) {
            trainTo(12, learner, () -> {});
            assertThatThrownBy(learner::takeLoss).hasMessageContaining("NaN at step 8");
        }
    }

    @Test
    void lossesSummedOnTheDeviceNameTheFirstThatIsNotFinite() {
        Graph add = trace -> {
            LossTotals.add(trace.input("loss"));
            return List.of();
        };
        try (Session session = new Session(1)) {
            LossTotals.reset(session);
            DoubleStream.of(1, 2, 6).forEach(loss -> session.run(add, Map.of("loss", Array.scalar(loss))));
            assertThat(LossTotals.mean(session, 10, 13)).isEqualTo(3);
            DoubleStream.of(Double.POSITIVE_INFINITY, 1)
                    .forEach(loss -> session.run(add, Map.of("loss", Array.scalar(loss))));
            assertThatThrownBy(() -> LossTotals.mean(session, 10, 15)).hasMessageContaining("Infinity at step 14");
        }
    }

    @Test
    void dropoutActsOnlyInTrainingAndFollowsItsSeed() {
        Graph training = trace -> {
            Tensor before = trace.input("x").dropout(0.25);
            trace.startTraining(trace.hostScalar("seed"));
            return List.of(
                    before, trace.input("x").dropout(0.25), trace.input("x").dropout(0.25));
        };
        Array ones = Array.tabulate(List.of(4000), unused -> 1);
        try (Session session = new Session(1)) {
            IntFunction<List<float[]>> run = seed -> Lists.transform(
                    session.run(training, Map.of("x", ones, "seed", Array.scalar(seed))), Array::values);
            List<float[]> first = run.apply(1);
            assertThat(first.get(0)).containsOnly(1);
            assertThat(first.get(1))
                    .containsOnly(0, 4 / 3f)
                    .isNotEqualTo(first.get(2))
                    .isEqualTo(run.apply(1).get(1))
                    .isNotEqualTo(run.apply(2).get(1));
            assertThat(Collections.frequency(Floats.asList(first.get(1)), 0f)).isBetween(900, 1100);
        }
    }

    /** The masks come of a hash of counters, so counters that differ little are the hard case. */
    @Test
    void dropoutMasksAreUnrelatedAcrossPlacesLayersAndSeeds() {
        int count = 1 << 18;
        Graph training = trace -> {
            trace.startTraining(trace.hostScalar("seed"));
            return List.of(trace.input("x").dropout(0.5), trace.input("x").dropout(0.5));
        };
        Array ones = Array.tabulate(List.of(count + 64), unused -> 1);
        try (Session session = new Session(1)) {
            IntFunction<List<Array>> run = seed -> session.run(training, Map.of("x", ones, "seed", Array.scalar(seed)));
            int lastSeed = (1 << 24) - 1;
            float[] mask = run.apply(lastSeed).get(0).values();
            List<float[]> others = Lists.newArrayList(
                    run.apply(lastSeed).get(1).values(),
                    run.apply(lastSeed - 1).get(0).values(),
                    run.apply(lastSeed >> 1).get(0).values());
            IntStream.rangeClosed(1, 64).forEach(lag -> others.add(Arrays.copyOfRange(mask, lag, lag + count)));
            assertThat(others)
                    .extracting(other -> IntStream.range(0, count)
                            .filter(i -> mask[i] == other[i])
                            .count())
                    .allMatch(same -> Math.abs(same - count / 2) < 2 * Math.sqrt(count));
        }
    }

    @Test
    void eachEpochShowsEveryMatrixOnceInANewOrder() {
        Batches batches = new Batches(data.size(), Objective.Order.RESHUFFLED_EPOCHS, 20, 0);
        List<Matrix> seen = LongStream.rangeClosed(1, 5)
                .mapToObj(batches::at)
                .flatMap(List::stream)
                .map(data::get)
                .toList();

        assertThat(seen.subList(0, 50)).containsExactlyInAnyOrderElementsOf(data);
        assertThat(seen.subList(50, 100))
                .containsExactlyInAnyOrderElementsOf(data)
                .isNotEqualTo(seen.subList(0, 50));
    }

    @Test
    void theRateRisesHoldsAndFalls() {
        Schedules schedules = new Schedules(
                Presets.of("set-model", "steps=1000", "rate.warmup-steps=10").settings());

        assertThat(LongStream.of(5, 10, 400, 700, 1000)
                        .mapToDouble(schedules::rateScale)
                        .toArray())
                .containsExactly(new double[] {0.5, 1, 1, 0.505, 0.01}, within(1e-12));
    }

    @Test
    void thePapersPresetsFollowItsSchedules() {
        Schedules edm = new Schedules(Presets.of("edm-x2").settings());
        Schedules gpt = new Schedules(Presets.of("gpt2-m").settings());
        assertThat(new double[] {
                    edm.rateScale(2500),
                    edm.rateScale(1_000_000),
                    edm.averageDecay(1),
                    edm.averageDecay(101),
                    edm.averageDecay(900_000)
                })
                .containsExactly(
                        new double[] {0.5, 1, 0, Math.pow(0.5, 256 / 1280.0), Math.pow(0.5, 256 / 500_000.0)},
                        within(1e-12));
        assertThat(new double[] {
                    gpt.rateScale(50), gpt.rateScale(500_000), gpt.rateScale(1_000_000), gpt.averageDecay(9)
                })
                .containsExactly(new double[] {0.5, 0.5, 0, 0}, within(1e-4));
    }

    private static Snapshot trainTo(int step, Learner learner, Runnable betweenSteps) {
        while (learner.step() < step) {
            learner.advance();
            betweenSteps.run();
        }
        return learner.snapshot();
    }

    private static byte[] bytes(Snapshot snapshot) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Map<String, Array> arrays : List.of(snapshot.weights(), snapshot.averaged(), snapshot.optimiserState())) {
            Safetensors.write(arrays, Map.of(), out);
        }
        return out.toByteArray();
    }
}
