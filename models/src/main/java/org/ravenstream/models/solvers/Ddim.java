package org.ravenstream.models.solvers;

import java.util.List;

/**
 * Deterministic DDIM (Song et al. 2021, equation 12 with σ = 0), on evenly spaced timesteps. First order.
 *
 * <pre>xₜ₋₁ = √ᾱₜ₋₁ · x̂₀ + √(1 − ᾱₜ₋₁) · ε̂</pre>
 */
public record Ddim(int steps) implements Stepper {
    @Override
    public List<Level> levels() {
        return NoiseSchedule.keeping(steps, k -> k * NoiseSchedule.TIMESTEPS / steps);
    }

    @Override
    public Points step(Denoiser denoiser, Points x, Level from, Level to, Noise noise) {
        Estimate estimate = denoiser.estimate(x, from);
        return to.mix(estimate.clean(), estimate.noise());
    }
}
