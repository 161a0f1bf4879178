package org.ravenstream.models.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Objective;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

class LearnerTest {
    private final List<Matrix> data =
            DatasetSpec.DEFAULT.matrices(Split.TRAIN).limit(50).toList();

    @ParameterizedTest
    @ValueSource(strings = {"set-model", "dit-tiny"})
    void aRestoredLearnerGoesOnExactlyAsTheOriginal(String name) throws IOException {
        Presets preset = Presets.of(name, "steps=20", "batch=8");
        Snapshot halfway;
        Snapshot end;
        try (Learner learner = preset.learner(data)) {
            halfway = trainTo(9, learner, () -> {});
            end = trainTo(20, learner, () -> {});
        }
        try (Learner learner = new Learner(preset.model(), preset.settings(), data, halfway)) {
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

        try (Learner learner = new Learner(preset.model(), preset.settings(), data, start)) {
            assertThatThrownBy(learner::advance).hasMessageContaining("NaN at step 1");
        }
    }

    @Test
    void eachEpochShowsEveryMatrixOnceInANewOrder() {
        Batches batches = new Batches(data, Objective.Order.RESHUFFLED_EPOCHS, 20, 0);
        List<Matrix> seen = LongStream.rangeClosed(1, 5)
                .mapToObj(batches::at)
                .flatMap(List::stream)
                .toList();

        assertThat(seen.subList(0, 50)).containsExactlyInAnyOrderElementsOf(data);
        assertThat(seen.subList(50, 100))
                .containsExactlyInAnyOrderElementsOf(data)
                .isNotEqualTo(seen.subList(0, 50));
    }

    @Test
    void theRateRisesHoldsAndFalls() {
        Schedules schedules = new Schedules(1000, 10, 0.6, 0.999, false);

        assertThat(LongStream.of(5, 10, 400, 700, 1000)
                        .mapToDouble(schedules::rateScale)
                        .toArray())
                .containsExactly(new double[] {0.5, 1, 1, 0.505, 0.01}, within(1e-12));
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
