package org.ravenstream.models.solvers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.math.DoubleMath;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GenerationTest {
    private static final int SAMPLES = 4000;

    private final Mixture mixture = new Mixture();

    static List<Generation> solvers() {
        return List.of(
                new Ddim(500),
                new Ddpm(1000),
                new Heun(60),
                new Heun(150, new Heun.Churn(40, 0.05, 50, 1.003)),
                new DormandPrince(1, 1e-6, 1e-3),
                new Euler(300),
                new Sde(250, t -> 1 - t, 0));
    }

    /** Each bound is four standard errors, and for variances a tenth more for the solver's own steps. */
    @ParameterizedTest
    @MethodSource("solvers")
    void recoversTheWeightsMeansAndVariances(Generation solver) {
        Points x = solver.draw(mixture, Mixture.noise(SAMPLES));
        for (int k = 0; k < 3; k++) {
            int component = k;
            int[] members = IntStream.range(0, SAMPLES)
                    .filter(i -> Mixture.componentOf(x.get(i, 0)) == component)
                    .toArray();
            double weight = Mixture.WEIGHTS[k];
            assertThat((double) members.length / SAMPLES)
                    .isCloseTo(weight, within(4 * Math.sqrt(weight * (1 - weight) / SAMPLES)));
            for (int axis = 0; axis < 2; axis++) {
                int coordinate = axis;
                Stats stats = Stats.of(IntStream.of(members).mapToDouble(i -> x.get(i, coordinate)));
                assertThat(stats.mean())
                        .isCloseTo(
                                Mixture.MEANS[k][axis], within(4 * Mixture.DEVIATIONS[k] / Math.sqrt(members.length)));
                assertThat(stats.sampleVariance() / expectedVariance(solver, Mixture.DEVIATIONS[k]))
                        .isCloseTo(1, within(0.1 + 4 * Math.sqrt(2.0 / members.length)));
            }
        }
    }

    /** The SDE's last step, from t = 0.96, has no noise, and for a Gaussian it scales deviations by a known factor. */
    private static double expectedVariance(Generation solver, double deviation) {
        double variance = deviation * deviation;
        if (!(solver instanceof Sde)) {
            return variance;
        }
        double before = 0.96 * 0.96 * variance + 0.04 * 0.04;
        return before * Math.pow(1 + 0.04 * (0.96 * variance - 2 * 0.04) / before, 2);
    }

    static List<Arguments> orders() {
        return List.of(
                Arguments.of(new Ddim(100), new Ddim(200), 1),
                Arguments.of(new Euler(100), new Euler(200), 1),
                Arguments.of(new Heun(100), new Heun(200), 2),
                // Tolerances this loose leave the length of a step to its limit.
                Arguments.of(new DormandPrince(60, 1000, 1000), new DormandPrince(120, 1000, 1000), 5));
    }

    @ParameterizedTest
    @MethodSource("orders")
    void aDeterministicSolverConvergesAtItsOrder(Generation coarse, Generation twiceAsFine, int order) {
        assertThat(DoubleMath.log2(error(coarse) / error(twiceAsFine))).isCloseTo(order, withinPercentage(20));
    }

    @Test
    void dormandPrinceMeetsTighterTolerancesWithMoreWork() {
        assertThat(error(new DormandPrince(1, 1e-6, 1e-3))).isBetween(1e-6, 1e-2);
        assertThat(error(new DormandPrince(1, 1e-8, 1e-6))).isLessThan(1e-5);
    }

    @Test
    void aLearnedSpreadMovesAStepsVarianceBetweenItsBounds() {
        Ddpm.Transition step = new Ddpm.Transition(NoiseSchedule.level(5), NoiseSchedule.level(4));
        Points deviations = step.deviation(Points.tabulate(2, 1, spread -> spread));
        assertThat(deviations.times(deviations).toArray())
                .containsExactly(
                        new double[] {NoiseSchedule.posteriorVariance(5), NoiseSchedule.beta(5)}, within(1e-12));
    }

    @Test
    void theScheduleHasItsPublishedMidpointAndCanBeInverted() {
        assertThat(NoiseSchedule.alphaBar(499)).isCloseTo(0.0785872, within(1e-7));
        assertThat(Stream.of(0.001, NoiseSchedule.level(499).sigma(), 1000.0)
                        .mapToDouble(sigma -> NoiseSchedule.timestepOf(Level.ofSigma(sigma)))
                        .toArray())
                .containsExactly(new double[] {0, 499, 999}, within(1e-9));
    }

    /** The median distance from the exact flow of the same noise. */
    private double error(Generation solver) {
        Points exact = solver instanceof Stepper stepper
                ? mixture.flow(
                        stepper.start(Mixture.noise(41)), stepper.levels().get(0))
                : mixture.flow(Mixture.noise(41).draw(), Level.onLine(0));
        return Math.sqrt(Quantiles.median()
                .compute(solver.draw(mixture, Mixture.noise(41))
                        .minus(exact)
                        .squaredLengths()
                        .toArray()));
    }
}
