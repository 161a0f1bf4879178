package org.ravenstream.models.edm;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.Grids;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.forward.Input;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * L = ‖F(c_in·x, c_noise) − (x₀ − c_skip·x) / c_out‖², where x = x₀ + σ·ε and σ is log-normal (Karras et al. 2022). That
 * is the denoiser's squared error, weighted so that F's target has unit variance.
 */
record EdmLoss(GridNetwork network, Preconditioning preconditioning, double logSigmaMean, double logSigmaDeviation)
        implements MatrixObjective, Forward.Source {
    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        double[] sigmas = DoubleStream.generate(() -> Math.exp(random.nextGaussian(logSigmaMean, logSigmaDeviation)))
                .limit(batch.size())
                .toArray();
        Function<DoubleUnaryOperator, Array> each =
                function -> Array.tabulate(List.of(sigmas.length, 1, 1, 1), i -> function.applyAsDouble(sigmas[i]));
        return Map.of(
                "sigma", each.apply(sigma -> sigma),
                "cIn", each.apply(preconditioning::cIn),
                "cSkip", each.apply(preconditioning::cSkip),
                "cOut", each.apply(preconditioning::cOut),
                "cNoise", each.apply(Preconditioning::cNoise),
                "noise", Grids.noise(batch.size(), random));
    }

    @Override
    public Tensor loss(Tensor cells) {
        Trace trace = cells.trace();
        Tensor x0 = Grids.encode(cells);
        Tensor x = x0.plusProduct(trace.input("sigma"), trace.input("noise"));
        Tensor target = x0.minus(x.times(trace.input("cSkip"))).over(trace.input("cOut"));
        Tensor cNoise = trace.input("cNoise").reshape(-1); // (B)
        Tensor f = network.predict(x.times(trace.input("cIn")), cNoise).prediction();
        return f.minus(target).square().mean();
    }

    @Override
    public Forward forward() {
        return Grids.forward(
                Input.number("sigma", "the deviation of the noise, above 0"),
                (x, sigma) -> Map.of("denoised", preconditioning.denoise(network, x, sigma)));
    }
}
