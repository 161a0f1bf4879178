package org.ravenstream.models.solvers;

/** A way from noise to data. */
@FunctionalInterface
public interface Generation {
    Points draw(Denoiser denoiser, Noise noise);
}
