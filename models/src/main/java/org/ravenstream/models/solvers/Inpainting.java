package org.ravenstream.models.solvers;

/** A way from noise to data that agrees with an observation. */
@FunctionalInterface
public interface Inpainting {
    Points complete(Denoiser.Differentiable denoiser, Observation observation, Noise noise);
}
