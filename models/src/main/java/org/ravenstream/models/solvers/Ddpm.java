package org.ravenstream.models.solvers;

import java.util.List;

/**
 * Ancestral sampling (Ho et al. 2020), respaced and with the learned variance of Nichol and Dhariwal (2021).
 *
 * <pre>xₜ₋₁ = μ(x̂₀, xₜ) + √Σ · z</pre>
 */
public record Ddpm(int steps) implements Stepper {
    /** The Gaussian of one reverse step. */
    record Transition(Level from, Level to) {
        /** μ(x₀, xₜ) = √ᾱₜ₋₁ · β / (1 − ᾱₜ) · x₀ + β̃ / β · √(1 − β) · xₜ. */
        Points mean(Points x0, Points xt) {
            return x0.times(beta() * to.signal() / square(from.noise())).plus(shrinkage() * Math.sqrt(1 - beta()), xt);
        }

        /** √Σ, where ln Σ = φ ln β + (1 − φ) ln β̃. */
        Points deviation(Points phi) {
            double logBeta = Math.log(beta());
            double logShrinkage = Math.log(shrinkage());
            return phi.times(-logShrinkage)
                    .plus(logBeta + logShrinkage)
                    .times(0.5)
                    .exp();
        }

        private double beta() {
            return 1 - square(from.signal() / to.signal());
        }

        /** β̃ / β. */
        private double shrinkage() {
            return square(to.noise() / from.noise());
        }

        private static double square(double value) {
            return value * value;
        }
    }

    @Override
    public List<Level> levels() {
        double last = NoiseSchedule.TIMESTEPS - 1;
        return NoiseSchedule.keeping(steps, k -> (int) Math.rint(steps == 1 ? last : last * k / (steps - 1)));
    }

    @Override
    public Points step(Denoiser denoiser, Points x, Level from, Level to, Noise noise) {
        Estimate estimate = denoiser.estimate(x, from);
        if (to.equals(Level.CLEAN)) {
            return estimate.clean();
        }
        Transition transition = new Transition(from, to);
        Points mu = transition.mean(estimate.clean(), x);
        return mu.plus(transition.deviation(estimate.spread()).times(noise.draw()));
    }
}
