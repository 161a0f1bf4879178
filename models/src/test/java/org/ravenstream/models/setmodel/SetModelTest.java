package org.ravenstream.models.setmodel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;

class SetModelTest {
    @Test
    void hasItsDocumentedNumberOfParameters() {
        assertThat(Presets.of("set-model").model().parameterCount()).isEqualTo(115_787);
    }

    /** The sampler is shown only earlier tokens, so this also proves that training cannot see a token's future. */
    @Test
    void samplingGivesAMatrixTheProbabilityThatTrainingDoes() {
        SetNetwork network = new SetNetwork(16, 2, 1);
        Ancestral solver = new Ancestral(network);
        SetLoss objective = new SetLoss(network);
        Graph loss = trace -> List.of(objective.loss(trace.constant(Array.scalar(0))));
        RandomGenerator random = Seeds.random(3);
        try (Session session = new Session(1)) {
            network.parameters()
                    .forEach(parameter -> session.set(
                            parameter.name(), Initialiser.normal(0.25).create(parameter.shape(), random), false));
            for (int rule : new int[] {0, 8, 15, 27, 35, 39}) {
                Tokens truth = Tokens.of(DatasetSpec.DEFAULT.matrixAt(Split.TEST, rule));
                Tokens drawn = new Tokens();
                double nats = 0;
                for (int token = 0; token < Tokens.COUNT; token++) {
                    int row = token / 12;
                    int panel = token / 4 % 3;
                    int attribute = token % 4;
                    Array context =
                            solver.context(Presets.draws(session, new Settings(Map.of()), 1), List.of(drawn), row);
                    Mixture mixture = solver.predict(session, List.of(drawn), context, row, panel, attribute)
                            .get(0);
                    nats -= Math.log(mixture.probabilities()[truth.get(row, panel, attribute)]);
                    drawn.set(row, panel, attribute, truth.get(row, panel, attribute));
                }
                assertThat((double) session.run(loss, SetLoss.inputs(List.of(truth)))
                                .get(0)
                                .values()[0])
                        .isCloseTo(nats, withinPercentage(0.01));
            }
        }
    }

    @Test
    void theMixtureSumsToOneOverAFullUniverse() {
        float[] outputs = Initialiser.normal(1)
                .create(List.of(Mixture.OUTPUTS), Seeds.random(1))
                .values();

        assertThat(Arrays.stream(new Mixture(outputs, 2, 0b1011, 0b110010).probabilities())
                        .sum())
                .isCloseTo(1, within(1e-9));
    }

    @Test
    void drawsFollowTheMixtureAmongTheSetsThatFit() {
        Mixture mixture = new Mixture(
                Initialiser.normal(0.5)
                        .create(List.of(Mixture.OUTPUTS), Seeds.random(2))
                        .values(),
                1,
                0b11,
                0);
        double[] probabilities = mixture.probabilities();
        IntPredicate fits = set -> set != 0 && Integer.bitCount(set) <= 2;
        double fitting = IntStream.range(0, 128)
                .filter(fits)
                .mapToDouble(set -> probabilities[set])
                .sum();
        RandomGenerator random = Seeds.random(4);
        int[] draws = new int[128];
        IntStream.range(0, 20_000).forEach(unused -> draws[mixture.draw(2, random)]++);

        for (int set = 0; set < draws.length; set++) {
            double expected = fits.test(set) ? 20_000 * probabilities[set] / fitting : 0;
            assertThat((double) draws[set]).isCloseTo(expected, within(5 * Math.sqrt(expected)));
        }
    }

    @Test
    void learnsToCompletePuzzlesThatItCannotUntrained() {
        Presets preset = Presets.of("set-model", "steps=300");
        try (Learner learner = preset.learner(
                DatasetSpec.DEFAULT.matrices(Split.TRAIN).limit(14_000).toList())) {
            assertThat(completionAccuracy(preset, learner.snapshot())).isLessThan(0.12);
            while (learner.step() < 300) {
                learner.advance();
            }
            assertThat(completionAccuracy(preset, learner.snapshot())).isGreaterThan(0.4);
        }
    }

    private static double completionAccuracy(Presets preset, Snapshot snapshot) {
        List<Matrix> puzzles = DatasetSpec.DEFAULT
                .matrices(Split.TEST)
                .limit(400)
                .map(Matrix::withoutLastPanel)
                .toList();
        try (Session session = preset.session(snapshot.averaged())) {
            List<Matrix> answers = preset.model()
                    .solvers(Solver.Completing.class)
                    .get(0)
                    .complete(Presets.draws(session, preset.settings(), 400), puzzles);
            return answers.stream()
                            .filter(answer -> Checker.check(answer).isC3())
                            .count()
                    / 400.0;
        }
    }
}
