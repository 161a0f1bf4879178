package org.ravenstream.models.diffusion;

import org.ravenstream.models.solvers.Level;

/** How a network F stands for a denoiser. In every family, x̂₀ and ε̂ are linear in x and F(scale · x, time). */
@FunctionalInterface
public interface Parameterisation {
    /** ofInput · x + ofPrediction · F. */
    record Blend(double ofInput, double ofPrediction) {}

    record Coefficients(double scale, double time, Blend clean, Blend noise) {}

    /** The level may be on any path: the scale takes x to the one that the network was trained on. */
    Coefficients at(Level level);
}
