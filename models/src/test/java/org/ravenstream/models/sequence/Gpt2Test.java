package org.ravenstream.models.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.Reference;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.gpt2.Gpt2;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

class Gpt2Test {
    private final List<Matrix> matrices =
            MatrixSpec.DEFAULT.matrices(Split.TEST).limit(2).toList();
    private Vocabulary vocabulary;
    private Gpt2 network;

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "true, 72"})
    void theCacheGivesTheLogitsOfAFullPass(boolean joint, int known) {
        try (Session session = build(joint, 0.1)) {
            Draws draws = Presets.draws(session, new Settings(Map.of()), 2);
            List<Array> full = fullPass(draws, matrices);
            Autoregressive decoder = new Autoregressive(vocabulary, network);
            for (int slot = known; slot < NextSlot.SLOTS; slot++) {
                List<Array> cached = slot == known
                        ? decoder.start(draws, matrices, known)
                        : decoder.extend(draws, Lists.transform(matrices, Matrix::toBytes), slot - 1);
                for (int head = 0; head < full.size(); head++) {
                    assertThat(cached.get(head).values())
                            .containsExactly(
                                    Floats.concat(
                                            logitsFor(full.get(head), 0, slot), logitsFor(full.get(head), 1, slot)),
                                    within(1e-4f));
                }
            }
        }
    }

    /** Training takes another way through attention, to draw its own dropout masks. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSlotSwaysOnlyThePredictionsAfterIt(boolean training) {
        Matrix changed = Matrix.rounding(cell -> cell / 3 == 40
                ? (matrices.get(0).cell(cell) + 2) % 7
                : matrices.get(0).cell(cell));
        try (Session session = build(true, 0.1)) {
            Draws draws = Presets.draws(session, new Settings(Map.of()), 1);
            Array before = pass(draws, matrices.subList(0, 1), training).get(0);
            Array after = pass(draws, List.of(changed), training).get(0);
            assertThat(IntStream.range(0, NextSlot.SLOTS)
                            .filter(slot -> !Arrays.equals(logitsFor(before, 0, slot), logitsFor(after, 0, slot))))
                    .containsExactlyElementsOf(
                            IntStream.range(41, NextSlot.SLOTS).boxed().toList());
        }
    }

    @Test
    void attentionWithNextToNoDropoutIsTheFusedOne() {
        try (Session session = build(true, 1e-9)) {
            Draws draws = Presets.draws(session, new Settings(Map.of()), 2);
            Reference.assertClose(
                    pass(draws, matrices, true).get(0),
                    fullPass(draws, matrices).get(0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"independent", "joint"})
    void aModelThatHasLearntOneMatrixDrawsAndCompletesIt(String head) {
        Presets preset = Presets.of("gpt2-tiny", "head=" + head, "steps=120", "batch=1", "depth=1");
        try (Learner learner = preset.learner(matrices.subList(0, 1))) {
            IntStream.range(0, 120).forEach(unused -> learner.advance());
            try (Session session = preset.session(learner.snapshot().weights())) {
                Draws greedy = Presets.draws(session, new Settings(Map.of("temperature", "0")), 1);
                assertThat(preset.model()
                                .solvers(Solver.Generating.class)
                                .get(0)
                                .generate(greedy))
                        .containsExactly(matrices.get(0));
                assertThat(preset.model()
                                .solvers(Solver.Completing.class)
                                .get(0)
                                .complete(greedy, List.of(matrices.get(0).withoutLastPanel())))
                        .containsExactly(matrices.get(0));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0.5, 0.9", "1, 0.75", "100, 0.503"})
    void temperatureSharpensOrFlattensADraw(double temperature, double share) {
        RandomGenerator random = Seeds.random(0);
        assertThat(IntStream.range(0, 10_000)
                        .map(unused -> Autoregressive.draw(new float[] {0, (float) Math.log(3)}, temperature, random))
                        .average()
                        .orElseThrow())
                .isCloseTo(share, within(0.02));
    }

    private Session build(boolean joint, double dropout) {
        Parameters parameters = new Parameters();
        vocabulary = new Vocabulary(parameters, 24, joint, 1);
        network = new Gpt2(parameters, 24, 2, 2, dropout);
        Session session = new Session(1);
        RandomGenerator random = Seeds.random(1);
        parameters
                .toList()
                .forEach(parameter -> session.set(
                        parameter.name(), Initialiser.normal(0.4).create(parameter.shape(), random), false));
        return session;
    }

    private List<Array> fullPass(Draws draws, List<Matrix> batch) {
        return pass(draws, batch, false);
    }

    private List<Array> pass(Draws draws, List<Matrix> batch, boolean training) {
        return draws.run(
                trace -> {
                    if (training) {
                        trace.startTraining(trace.hostScalar("seed"));
                    }
                    return vocabulary.logits(
                            new NextSlot(vocabulary, network).states(NextSlot.slots(trace.input("cells"))));
                },
                Map.of("cells", Array.ofCells(batch), "seed", Array.scalar(3)));
    }

    private static float[] logitsFor(Array all, int matrix, int slot) {
        int classes = all.shape().get(1);
        int row = matrix * (NextSlot.SLOTS + 1) + slot;
        return Arrays.copyOfRange(all.values(), row * classes, (row + 1) * classes);
    }
}
