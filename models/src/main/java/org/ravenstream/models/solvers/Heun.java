package org.ravenstream.models.solvers;

import java.util.List;
import java.util.stream.IntStream;

/** Algorithm 2 of Karras et al. (2022), where t is σ. Without churn it is deterministic, and of second order. */
public record Heun(int steps, Churn churn) implements Stepper {
    private static final double SIGMA_MAX = 80;
    private static final double SIGMA_MIN = 0.002;
    private static final double RHO = 7;

    /** S_churn, S_min, S_max and S_noise: how much noise is added back before a step, and at which levels. */
    public record Churn(double sChurn, double sMin, double sMax, double sNoise) {
        public static final Churn NONE = new Churn(0, 0, 0, 1);
    }

    public Heun(int steps) {
        this(steps, Churn.NONE);
    }

    /** tᵢ = (σ_max^(1/ρ) + i / (N − 1) · (σ_min^(1/ρ) − σ_max^(1/ρ)))^ρ, and then 0. */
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
    public Points step(Denoiser denoiser, Points x, Level from, Level to, Noise noise) {
        double t = from.sigma();
        boolean churns = t >= churn.sMin() && t <= churn.sMax();
        double gamma = churns ? Math.min(churn.sChurn() / steps, Math.sqrt(2) - 1) : 0;
        double tHat = t * (1 + gamma);
        Points xHat = churns ? x.plus(churn.sNoise() * Math.sqrt(tHat * tHat - t * t), noise.draw()) : x;
        // The slope d = (x̂ − D(x̂; t̂)) / t̂ is the estimate of the noise.
        Points d = denoiser.estimate(xHat, Level.ofSigma(tHat)).noise();
        double h = to.sigma() - tHat;
        Points xNext = xHat.plus(h, d);
        if (to.equals(Level.CLEAN)) {
            return xNext;
        }
        Points dPrime = denoiser.estimate(xNext, to).noise();
        return xHat.plus(h / 2, d.plus(dPrime));
    }
}
