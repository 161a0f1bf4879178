package org.ravenstream.models.diffusion;

import static org.ravenstream.models.diffusion.NoiseSchedule.alphaBar;
import static org.ravenstream.models.diffusion.NoiseSchedule.at;
import static org.ravenstream.models.diffusion.NoiseSchedule.beta;
import static org.ravenstream.models.diffusion.NoiseSchedule.posteriorVariance;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Objective;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * The loss of Nichol and Dhariwal (2021): the squared error of the noise, and a variational term that trains only the
 * variance.
 */
public record HybridLoss(NoisePredictor network) implements Objective {
    /** Half a level of an 8-bit image. It does not suit these integers, but it is what the paper trained with. */
    private static final double HALF_BIN = 1.0 / 255;

    @Override
    public Order order() {
        return Order.RESHUFFLED_EPOCHS;
    }

    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        Array t = Array.tabulate(List.of(batch.size()), unused -> random.nextInt(NoiseSchedule.TIMESTEPS));
        Array noise = Grids.noise(Collections.nCopies(batch.size(), random));
        return Map.of("x0", Grids.encode(batch), "t", t, "noise", noise);
    }

    @Override
    public Tensor loss(Trace trace) {
        return perSample(trace.input("x0"), trace.input("t"), trace.input("noise"))
                .mean();
    }

    public static Tensor noised(Tensor x0, Tensor t, Tensor noise) {
        return x0.times(at(t, u -> Math.sqrt(alphaBar(u)))).plus(noise.times(at(t, u -> Math.sqrt(1 - alphaBar(u)))));
    }

    public Tensor perSample(Tensor x0, Tensor t, Tensor noise) {
        Tensor xt = noised(x0, t, noise);
        NoisePredictor.Prediction prediction = network.predict(xt, t);
        Tensor squaredError = prediction.noise().minus(noise).square();

        Tensor x0Hat = xt.times(at(t, u -> Math.sqrt(1 / alphaBar(u))))
                .minus(prediction.noise().detach().times(at(t, u -> Math.sqrt(1 / alphaBar(u) - 1))));
        // The true and modelled reverse means differ only through x₀, and at t = 0 the mean is x₀ itself.
        Tensor meanError = x0.minus(x0Hat).times(at(t, u -> beta(u) * Math.sqrt(alphaBar(u - 1)) / (1 - alphaBar(u))));
        Tensor trueLogVariance = at(t, u -> Math.log(posteriorVariance(u)));
        Tensor phi = prediction.variance().plus(1).times(0.5);
        Tensor logVariance =
                phi.times(at(t, u -> Math.log(beta(u)))).plus(phi.oneMinus().times(trueLogVariance));

        Tensor nats = t.reshape(-1, 1, 1, 1)
                .ifLessThan(
                        0.5,
                        logMassOfBin(x0, meanError, logVariance).negate(),
                        divergence(meanError, trueLogVariance, logVariance));
        return squaredError.plus(nats.times(1 / Math.log(2))).mean(1, 2, 3);
    }

    private static Tensor divergence(Tensor meanError, Tensor trueLogVariance, Tensor logVariance) {
        Tensor logRatio = trueLogVariance.minus(logVariance);
        return logRatio.exp()
                .minus(logRatio)
                .plus(-1)
                .plus(meanError.square().times(logVariance.negate().exp()))
                .times(0.5);
    }

    private static Tensor logMassOfBin(Tensor x0, Tensor meanError, Tensor logVariance) {
        Tensor precision = logVariance.times(-0.5).exp();
        Tensor upper = normalCdf(meanError.plus(HALF_BIN).times(precision));
        Tensor lower = normalCdf(meanError.plus(-HALF_BIN).times(precision));
        Tensor unlessLowest = x0.negate().ifLessThan(-0.999, lower.oneMinus(), upper.minus(lower));
        return x0.ifLessThan(-0.999, upper, unlessLowest).atLeast(1e-12).log();
    }

    private static Tensor normalCdf(Tensor z) {
        Tensor inner = z.plus(z.square().times(z).times(0.044715));
        return inner.times(Math.sqrt(2 / Math.PI)).tanh().plus(1).times(0.5);
    }
}
