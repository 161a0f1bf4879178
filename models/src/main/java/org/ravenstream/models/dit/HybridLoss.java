package org.ravenstream.models.dit;

import static org.ravenstream.models.solvers.NoiseSchedule.alphaBar;
import static org.ravenstream.models.solvers.NoiseSchedule.beta;
import static org.ravenstream.models.solvers.NoiseSchedule.posteriorVariance;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.Grids;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.forward.Input;
import org.ravenstream.models.solvers.NoiseSchedule;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * The hybrid loss of Nichol and Dhariwal (2021), as DiT weights it. L_vlb is in bits, and trains only the variance.
 *
 * <pre>
 * L = ‖ε̂ − ε‖² + L_vlb,  where xₜ = √ᾱₜ · x₀ + √(1 − ᾱₜ) · ε
 * L_vlb = KL(q(xₜ₋₁ | xₜ, x₀) ‖ p(xₜ₋₁ | xₜ)),  or −log p(x₀ | xₜ) at the first timestep
 * </pre>
 */
record HybridLoss(GridNetwork network, Bins bins) implements MatrixObjective, Forward.Source {
    /** The intervals whose probability the loss asks for at timestep 0. The outermost reach to infinity. */
    enum Bins {
        /** Those of an 8-bit image in [−1, 1]. They do not suit this data, but they are what the paper trained with. */
        IMAGE,
        /** One for each whole value. */
        INTEGER;

        private double halfWidth(Channel channel) {
            return this == IMAGE ? 1.0 / 255 : Grids.normalise(channel, 0.5) - Grids.normalise(channel, 0);
        }

        private double highest(Channel channel) {
            return this == IMAGE ? 1 : Grids.normalise(channel, channel.valueCount() - 1);
        }
    }

    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        Array t = Array.tabulate(List.of(batch.size()), unused -> random.nextInt(NoiseSchedule.TIMESTEPS));
        return Map.of("t", t, "noise", Grids.noise(batch.size(), random));
    }

    @Override
    public Tensor loss(Tensor cells) {
        Trace trace = cells.trace();
        return perSample(Grids.encode(cells), trace.input("t"), trace.input("noise"))
                .mean();
    }

    @Override
    public Forward forward() {
        return Grids.forward(Input.number("t", "the timestep, from 0 to " + (NoiseSchedule.TIMESTEPS - 1)), (x, t) -> {
            GridNetwork.Output output = network.predict(x, t);
            return ImmutableMap.of(
                    "noise", output.prediction(), "variance", output.variance().orElseThrow());
        });
    }

    static Tensor noised(Tensor x0, Tensor t, Tensor noise) {
        return x0.times(at(t, u -> Math.sqrt(alphaBar(u)))).plus(noise.times(at(t, u -> Math.sqrt(1 - alphaBar(u)))));
    }

    Tensor perSample(Tensor x0, Tensor t, Tensor noise) {
        Tensor xt = noised(x0, t, noise);
        GridNetwork.Output output = network.predict(xt, t);
        Tensor simple = output.prediction().minus(noise).square();
        return simple.plus(variationalBound(x0, xt, t, output)).mean(1, 2, 3);
    }

    /** L_vlb of each element. The modelled variance is ln Σ = φ ln β + (1 − φ) ln β̃. */
    private Tensor variationalBound(Tensor x0, Tensor xt, Tensor t, GridNetwork.Output output) {

        Tensor x0Hat = xt.times(at(t, u -> Math.sqrt(1 / alphaBar(u))))
                .minus(output.prediction().detach().times(at(t, u -> Math.sqrt(1 / alphaBar(u) - 1))));
        // The true and modelled reverse means differ only through x₀, and at t = 0 the mean is x₀ itself.
        Tensor meanError = x0.minus(x0Hat).times(at(t, u -> beta(u) * Math.sqrt(alphaBar(u - 1)) / (1 - alphaBar(u))));
        Tensor trueLogVariance = at(t, u -> Math.log(posteriorVariance(u)));
        Tensor phi = output.variance().orElseThrow().plus(1).times(0.5);
        Tensor logVariance =
                phi.times(at(t, u -> Math.log(beta(u)))).plus(phi.oneMinus().times(trueLogVariance));

        Tensor nats = t.reshape(-1, 1, 1, 1) // (B, 1, 1, 1)
                .ifLessThan(
                        0.5,
                        logMassOfBin(x0, meanError, logVariance).negate(),
                        divergence(meanError, trueLogVariance, logVariance));
        return nats.times(1 / Math.log(2));
    }

    /** The KL divergence of two Gaussians, in nats. */
    private static Tensor divergence(Tensor meanError, Tensor trueLogVariance, Tensor logVariance) {
        Tensor logRatio = trueLogVariance.minus(logVariance);
        return logRatio.exp()
                .minus(logRatio)
                .plus(-1)
                .plus(meanError.square().times(logVariance.negate().exp()))
                .times(0.5);
    }

    /** A function of the timestep, for each of a batch's timesteps, shaped to multiply its grids. */
    private static Tensor at(Tensor t, IntToDoubleFunction function) {
        return t.trace()
                .constant(Array.tabulate(List.of(NoiseSchedule.TIMESTEPS, 1, 1, 1), function))
                .select(0, t);
    }

    private Tensor logMassOfBin(Tensor x0, Tensor meanError, Tensor logVariance) {
        Tensor precision = logVariance.times(-0.5).exp();
        Tensor halfWidth = Grids.byChannel(x0.trace(), bins::halfWidth);
        Tensor upper = normalCdf(meanError.plus(halfWidth).times(precision));
        Tensor lower = normalCdf(meanError.minus(halfWidth).times(precision));
        Tensor unlessLowest = Grids.byChannel(x0.trace(), bins::highest)
                .minus(x0)
                .ifLessThan(0.001, lower.oneMinus(), upper.minus(lower));
        return x0.ifLessThan(-0.999, upper, unlessLowest).atLeast(1e-12).log();
    }

    private static Tensor normalCdf(Tensor z) {
        Tensor inner = z.plus(z.square().times(z).times(0.044715));
        return inner.times(Math.sqrt(2 / Math.PI)).tanh().plus(1).times(0.5);
    }
}
