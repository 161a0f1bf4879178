package org.ravenstream.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** What every family must do. */
class ModelsTest {
    private static final List<Matrix> DATA =
            MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(70).toList();

    @ParameterizedTest
    @CsvSource({
        "dit-s1, 32466054, 32497158",
        "dit-s3, 32493750, 32497206",
        "dit-b1, 129517830, 129580038",
        "dit-b3, 129573174, 129580086",
        "sit-s1, 32466054, 32497158",
        "sit-b1, 129517830, 129580038",
        "edm-x1, 11468419, 11468995",
        "edm-x2, 63250819, 63251971",
        "edm-x3, 181471491, 181473219",
        "gpt2-s, 21334302, 21344670",
        "gpt2-b, 85135902, 85156638",
        "gpt2-m, 170190366, 170211102"
    })
    void presetsHaveThePublishedNumberOfParameters(String name, long trainable, long total) {
        Model model = Presets.of(name).model();
        assertThat(model.parameterCount()).isEqualTo(trainable);
        // To PyTorch the filters are buffers, which it does not count.
        assertThat(model.parameters().stream()
                        .filter(parameter -> !parameter.name().endsWith("resample_filter"))
                        .mapToLong(Parameter::size)
                        .sum())
                .isEqualTo(total);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dit-s3", "edm-x1", "gpt2-s"})
    @Tag("slow")
    @EnabledIfSystemProperty(named = "raven.slow", matches = "true", disabledReason = "slow: give -Draven.slow=true")
    void aFullSizePresetTakesAStepAndSamples(String name) {
        Presets preset = Presets.of(name, "batch=1");
        Snapshot start = Learner.untrained(preset.model(), preset.settings());
        Map<String, Array> weights;
        try (Learner learner = preset.learner(MatrixSet.unlabelled(DATA), start)) {
            learner.advance();
            assertThat(learner.takeLoss()).isPositive();
            weights = learner.snapshot().weights();
        }
        assertThat(weights.keySet())
                .anyMatch(key -> !Arrays.equals(
                        weights.get(key).values(), start.weights().get(key).values()));
        try (Session session = preset.session(weights)) {
            Solver.Generating solver =
                    preset.model().solvers(Solver.Generating.class).get(0);
            assertThat(solver.generate(Presets.draws(session, new Settings(Map.of("steps", "2")), 2)))
                    .hasSize(2)
                    .doesNotHaveDuplicates();
        }
    }

    /** Step 0 is a checkpoint, so a solver that blows up on an untrained network would fail every run that uses it. */
    @ParameterizedTest
    @ValueSource(
            strings = {"set-model", "masked-sets", "masked-cells", "dit-tiny", "sit-tiny", "edm-tiny", "gpt2-tiny"})
    void everySolverDrawsFromAnUntrainedNetworkAndRepeatsItself(String name) {
        Presets preset = Presets.of(name);
        try (Session session = preset.session(
                Learner.untrained(preset.model(), preset.settings()).weights())) {
            for (Solver solver : preset.model().solvers()) {
                Supplier<Draws> draws = () -> Presets.draws(session, preset.settingsOf(solver), 4);
                if (solver instanceof Solver.Generating generator) {
                    assertThat(generator.generate(draws.get()))
                            .hasSize(4)
                            .doesNotHaveDuplicates()
                            .isEqualTo(generator.generate(draws.get()));
                } else if (solver instanceof Solver.Completing completer) {
                    List<Matrix> puzzles = Collections.nCopies(4, DATA.get(0).withoutLastPanel());
                    assertThat(completer.complete(draws.get(), puzzles))
                            .hasSize(4)
                            .isEqualTo(completer.complete(draws.get(), puzzles));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"set-model", "masked-sets", "masked-cells", "dit-tiny", "sit-tiny", "edm-tiny", "gpt2-tiny"})
    void aConditionalNetworkHearsItsLabelAndTrainsOnIt(String name) {
        Presets preset = Presets.of(name, "conditional=true", "batch=4");
        Map<String, Array> weights = preset.randomWeights(0.2);
        Snapshot start = new Snapshot(
                0,
                weights,
                weights,
                Learner.untrained(preset.model(), preset.settings()).optimiserState());
        assertThat(IntStream.of(0, 39, 39)
                        .mapToObj(label -> firstLoss(preset, new MatrixSet(DATA, index -> label), start))
                        .distinct())
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"set-model", "masked-sets", "masked-cells", "dit-tiny", "sit-tiny", "edm-tiny", "gpt2-tiny"})
    void bfloat16ChangesALossOnlySlightly(String name) {
        Presets exact = Presets.of(name, "batch=4");
        Map<String, Array> weights = exact.randomWeights(0.1);
        Snapshot start = new Snapshot(
                0,
                weights,
                weights,
                Learner.untrained(exact.model(), exact.settings()).optimiserState());
        double loss = firstLoss(exact, MatrixSet.unlabelled(DATA), start);
        assertThat(firstLoss(Presets.of(name, "batch=4", "precision=bf16"), MatrixSet.unlabelled(DATA), start))
                .isNotEqualTo(loss)
                .isCloseTo(loss, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"set-model", "masked-sets", "masked-cells", "dit-tiny", "sit-tiny", "edm-tiny", "gpt2-tiny"})
    void aSampleThatTurnsNanIsAnError(String name) {
        Presets preset = Presets.of(name);
        try (Session session = preset.session(preset.randomWeights(Double.NaN))) {
            Solver.Generating solver =
                    preset.model().solvers(Solver.Generating.class).get(0);
            assertThatThrownBy(() -> solver.generate(Presets.draws(session, preset.settingsOf(solver), 2)))
                    .isInstanceOf(ArithmeticException.class);
        }
    }

    private static double firstLoss(Presets preset, MatrixSet data, Snapshot start) {
        try (Learner learner = preset.learner(data, start)) {
            learner.advance();
            return learner.takeLoss();
        }
    }
}
