package org.ravenstream.models.solvers;

import java.util.List;
import java.util.stream.IntStream;

/** Algorithm 2 of Karras et al. (2022). Without churn it is deterministic, and of second order. */
public record Heun(int steps, Churn churn) implements Stepper {
    private static final double SIGMA_MAX = 80;
    private static final double SIGMA_MIN = 0.002;
    private static final double RHO = 7;

    /** S_churn, S_min, S_max and S_noise: how much noise is added back before a step, and at which levels. */
    public record Churn(double amount, double minSigma, double maxSigma, double noiseScale) {
        public static final Churn NONE = new Churn(0, 0, 0, 1);
    }

    public Heun(int steps) {
        this(steps, Churn.NONE);
    }

    @Override
    public List<Level> levels() {
        double first = Math.pow(SIGMA_MAX, 1 / RHO);
        double stride = (Math.pow(SIGMA_MIN, 1 / RHO) - first) / Math.max(1, steps - 1);
        return IntStream.rangeClosed(0, steps)
                .mapToObj(i -> i == steps ? Level.CLEAN : Level.ofSigma(Math.pow(first + i * stride, RHO)))
                .toList();
    }

    @Override
    public Points start(Noise noise) {
        return noise.draw().times(SIGMA_MAX);
    }

    @Override
    public Points step(Denoiser denoiser, Points start, Level from, Level to, Noise noise) {
        Points x = start;
        double sigma = from.sigma();
        if (sigma >= churn.minSigma() && sigma <= churn.maxSigma()) {
            double raised = sigma * (1 + Math.min(churn.amount() / steps, Math.sqrt(2) - 1));
            x = x.plus(churn.noiseScale() * Math.sqrt(raised * raised - sigma * sigma), noise.draw());
            sigma = raised;
        }
        double stride = to.sigma() - sigma;
        // The slope (x − D) / σ is the estimate of the noise.
        Points slope = denoiser.estimate(x, Level.ofSigma(sigma)).noise();
        Points euler = x.plus(stride, slope);
        if (to.equals(Level.CLEAN)) {
            return euler;
        }
        return x.plus(stride / 2, slope.plus(denoiser.estimate(euler, to).noise()));
    }
}
