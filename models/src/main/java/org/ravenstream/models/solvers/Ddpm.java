package org.ravenstream.models.solvers;

import java.util.List;

/** Ancestral sampling (Ho et al. 2020), respaced and with the learned variance of Nichol and Dhariwal (2021). */
public record Ddpm(int steps) implements Stepper {
    /** The Gaussian of one reverse step. */
    record Transition(Level from, Level to) {
        /** μ(x₀, x). */
        Points mean(Points clean, Points x) {
            return clean.times(beta() * to.signal() / square(from.noise()))
                    .plus(shrinkage() * Math.sqrt(1 - beta()), x);
        }

        /** √Σ, where ln Σ = φ ln β + (1 − φ) ln β̃. */
        Points deviation(Points spread) {
            double logBeta = Math.log(beta());
            double logShrinkage = Math.log(shrinkage());
            return spread.times(-logShrinkage)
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
        return transition
                .mean(estimate.clean(), x)
                .plus(transition.deviation(estimate.spread()).times(noise.draw()));
    }
}
