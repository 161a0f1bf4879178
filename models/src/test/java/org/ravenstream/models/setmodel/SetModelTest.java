package org.ravenstream.models.setmodel;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.Stats;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;

class SetModelTest {
    private static final Presets SMALL =
            Presets.of("set-model", "width=8", "depth=1", "experts.values=3", "experts.sets=2");
    private static final int DRAWS = 1500;

    @Test
    void hasItsDocumentedNumberOfParameters() {
        assertThat(Presets.of("set-model").model().parameterCount()).isEqualTo(94_302);
    }

    /** A likelihood's slope has mean zero on its own samples, unless it is not normalised or sees a token's future. */
    @Test
    void samplesFollowTheLikelihoodThatTrainingMaximises() {
        Map<String, Array> weights = SMALL.randomWeights(0.6);
        List<Matrix> samples = generate(SMALL, weights, DRAWS);

        assertThat(SMALL.model().parameters())
                .allSatisfy(parameter -> assertThat(slopeInErrors(samples, weights, parameter))
                        .as(parameter.name())
                        .isLessThan(4));
    }

    @Test
    void samplesOfOtherWeightsDoNotFollowIt() {
        List<Matrix> samples = generate(SMALL, SMALL.randomWeights(0.45), DRAWS);

        assertThat(SMALL.model().parameters())
                .anyMatch(parameter -> slopeInErrors(samples, SMALL.randomWeights(0.6), parameter) > 8);
    }

    @Test
    void learnsTheRulesThatItDoesNotKnowUntrained() {
        Presets preset = Presets.of("set-model", "steps=400");
        try (Learner learner = preset.learner(
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(14_000).toList())) {
            Map<String, Array> untrained = learner.snapshot().averaged();
            while (learner.step() < 400) {
                learner.advance();
            }
            Map<String, Array> trained = learner.snapshot().averaged();

            assertThat(c3(generate(preset, untrained, 400))).isLessThan(0.02);
            assertThat(c3(complete(preset, untrained))).isLessThan(0.12);
            assertThat(c3(generate(preset, trained, 400))).isGreaterThan(0.8);
            assertThat(c3(complete(preset, trained))).isGreaterThan(0.9);
        }
    }

    /** The mean slope of the log-likelihood along a direction in one parameter, in standard errors. */
    private static double slopeInErrors(List<Matrix> samples, Map<String, Array> weights, Parameter parameter) {
        float[] above = logLikelihoods(samples, moved(weights, parameter, 0.02));
        float[] below = logLikelihoods(samples, moved(weights, parameter, -0.02));
        Stats slopes = Stats.of(IntStream.range(0, samples.size()).mapToDouble(i -> above[i] - below[i]));
        return Math.abs(slopes.mean()) / slopes.sampleStandardDeviation() * Math.sqrt(samples.size());
    }

    /** Partly along the weights themselves, where a wrong temperature shows. */
    private static Map<String, Array> moved(Map<String, Array> weights, Parameter parameter, double distance) {
        float[] values = weights.get(parameter.name()).values();
        float[] noise = Initialiser.normal(0.3)
                .create(parameter.shape(), Seeds.random(9))
                .values();
        Map<String, Array> moved = new HashMap<>(weights);
        moved.put(
                parameter.name(),
                Array.tabulate(parameter.shape(), i -> values[i] + distance * (values[i] + noise[i])));
        return moved;
    }

    private static float[] logLikelihoods(List<Matrix> matrices, Map<String, Array> weights) {
        SetLoss loss = (SetLoss) SMALL.model().objective();
        Graph graph = trace -> List.of(trace.call("logsumexp", loss.logJoint(trace), List.of(-1)));
        try (Session session = SMALL.session(weights)) {
            Map<String, Array> inputs = loss.inputs(matrices, Seeds.random(0));
            return session.run(graph, Condition.withLabels(inputs, Collections.nCopies(matrices.size(), 0)))
                    .get(0)
                    .values();
        }
    }

    private static List<Matrix> generate(Presets preset, Map<String, Array> weights, int count) {
        try (Session session = preset.session(weights)) {
            return preset.model()
                    .solvers(Solver.Generating.class)
                    .get(0)
                    .generate(Presets.draws(session, preset.settings(), count));
        }
    }

    private static List<Matrix> complete(Presets preset, Map<String, Array> weights) {
        List<Matrix> puzzles = MatrixSpec.DEFAULT
                .matrices(Split.TEST)
                .limit(400)
                .map(Matrix::withoutLastPanel)
                .toList();
        try (Session session = preset.session(weights)) {
            return preset.model()
                    .solvers(Solver.Completing.class)
                    .get(0)
                    .complete(Presets.draws(session, preset.settings(), puzzles.size()), puzzles);
        }
    }

    private static double c3(List<Matrix> matrices) {
        return matrices.stream().filter(matrix -> Checker.check(matrix).isC3()).count() / (double) matrices.size();
    }
}
