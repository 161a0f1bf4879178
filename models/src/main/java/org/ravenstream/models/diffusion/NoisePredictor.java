package org.ravenstream.models.diffusion;

import org.ravenstream.models.tensor.Tensor;

/** A network that estimates the noise in a noised grid. */
@FunctionalInterface
public interface NoisePredictor {
    /** The noise estimate ε̂, and v, which sets the variance of the reverse step. */
    record Prediction(Tensor noise, Tensor variance) {}

    /**
     * Predicts from the grids x at the timesteps t.
     *
     * @param t one timestep for each grid, or one for all
     */
    Prediction predict(Tensor x, Tensor t);
}
