package org.ravenstream.models.diffusion;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;

/** The linear schedule of Ho et al. (2020), in double precision. */
final class NoiseSchedule {
    static final int TIMESTEPS = 1000;

    private static final double[] ALPHA_BAR = cumulativeAlphas();

    private NoiseSchedule() {}

    static double beta(int t) {
        return 1e-4 + (0.02 - 1e-4) * t / (TIMESTEPS - 1);
    }

    /** ᾱ, the share of the signal's variance that is left at t. It is 1 before the first timestep. */
    static double alphaBar(int t) {
        return t < 0 ? 1 : ALPHA_BAR[t];
    }

    /** β̃, the variance of the true reverse step. It would be 0 at the first timestep, which takes the second's. */
    static double posteriorVariance(int t) {
        return t == 0 ? posteriorVariance(1) : beta(t) * (1 - alphaBar(t - 1)) / (1 - alphaBar(t));
    }

    /** A function of the timestep, for each of a batch's timesteps, shaped to multiply its grids. */
    static Tensor at(Tensor t, IntToDoubleFunction function) {
        return t.trace()
                .constant(Array.tabulate(List.of(TIMESTEPS, 1, 1, 1), function))
                .select(0, t);
    }

    private static double[] cumulativeAlphas() {
        double[] products = new double[TIMESTEPS];
        double product = 1;
        for (int t = 0; t < TIMESTEPS; t++) {
            product *= 1 - beta(t);
            products[t] = product;
        }
        return products;
    }
}
