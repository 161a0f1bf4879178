package org.ravenstream.models.solvers;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.Seeds;

/** Three round Gaussians in the plane, whose ideal denoiser, flow and conditionals are known exactly. */
final class Mixture implements Denoiser.Differentiable {
    static final double[] WEIGHTS = {0.5, 0.3, 0.2};
    static final double[][] MEANS = {{-1, -0.3}, {0, 0.3}, {1.2, 0}};
    static final double[] DEVIATIONS = {0.1, 0.15, 0.12};

    static Noise noise(int count) {
        return new Noise(
                IntStream.range(0, count).mapToObj(i -> Seeds.random(1, i)).toList(), 2);
    }

    /** The components lie at least seven deviations apart in the first coordinate. */
    static int componentOf(double first) {
        return first < -0.6 ? 0 : first < 0.67 ? 1 : 2;
    }

    /** How likely each component is, given the second coordinate. */
    static double[] weightsGiven(double second) {
        return normalise(IntStream.range(0, 3)
                .mapToDouble(k ->
                        Math.log(WEIGHTS[k] / DEVIATIONS[k]) - Math.pow((second - MEANS[k][1]) / DEVIATIONS[k], 2) / 2)
                .toArray());
    }

    @Override
    public Estimate estimate(Points x, Level level) {
        double[][] all = IntStream.range(0, x.count())
                .mapToObj(i -> posterior(x.get(i, 0), x.get(i, 1), level))
                .toArray(double[][]::new);
        return new Estimate(
                Points.tabulate(x.count(), 2, i -> all[i / 2][i % 2]),
                Points.tabulate(x.count(), 2, i -> all[i / 2][2 + i % 2]),
                x.times(0));
    }

    @Override
    public Guided guide(Points x, Level level, Observation observation) {
        double h = 1e-6;
        List<Points> slopes = IntStream.range(0, 2)
                .mapToObj(axis -> Points.tabulate(x.count(), 2, i -> i % 2 == axis ? h : 0))
                .map(nudge -> observation
                        .misfit(estimate(x.plus(nudge), level).clean())
                        .minus(observation.misfit(
                                estimate(x.minus(nudge), level).clean())))
                .toList();
        return new Guided(
                estimate(x, level),
                Points.tabulate(x.count(), 2, i -> -slopes.get(i % 2).get(i / 2, 0) / (4 * h)));
    }

    /** Where the probability flow takes points from a level, by fine steps of the classical Runge–Kutta method. */
    Points flow(Points start, Level level) {
        double scale = level.signal() + level.noise();
        double from = level.signal() / scale;
        int steps = 2000;
        double h = (1 - from) / steps;
        BiFunction<Points, Double, Points> velocity =
                (x, t) -> estimate(x, Level.onLine(t)).velocity();
        Points x = start.times(1 / scale);
        for (int i = 0; i < steps; i++) {
            double t = from + i * h;
            Points a = velocity.apply(x, t);
            Points b = velocity.apply(x.plus(h / 2, a), t + h / 2);
            Points c = velocity.apply(x.plus(h / 2, b), t + h / 2);
            Points d = velocity.apply(x.plus(h, c), t + h);
            x = x.plus(h / 6, a.plus(2, b).plus(2, c).plus(d));
        }
        return x;
    }

    /** E[x₀ | x] and then E[ε | x]. */
    private static double[] posterior(double first, double second, Level level) {
        double[] logWeights = new double[3];
        double[][] pulls = new double[3][];
        for (int k = 0; k < 3; k++) {
            double signal = level.signal() * DEVIATIONS[k];
            double variance = signal * signal + level.noise() * level.noise();
            double u = first - level.signal() * MEANS[k][0];
            double v = second - level.signal() * MEANS[k][1];
            logWeights[k] = Math.log(WEIGHTS[k] / variance) - (u * u + v * v) / (2 * variance);
            pulls[k] = new double[] {u / variance, v / variance};
        }
        double[] weights = normalise(logWeights);
        double[] result = new double[4];
        for (int k = 0; k < 3; k++) {
            for (int axis = 0; axis < 2; axis++) {
                result[axis] +=
                        weights[k] * (MEANS[k][axis] + level.signal() * DEVIATIONS[k] * DEVIATIONS[k] * pulls[k][axis]);
                result[2 + axis] += weights[k] * level.noise() * pulls[k][axis];
            }
        }
        return result;
    }

    private static double[] normalise(double[] logs) {
        double largest = Doubles.max(logs);
        double[] weights = {Math.exp(logs[0] - largest), Math.exp(logs[1] - largest), Math.exp(logs[2] - largest)};
        double sum = weights[0] + weights[1] + weights[2];
        return new double[] {weights[0] / sum, weights[1] / sum, weights[2] / sum};
    }
}
