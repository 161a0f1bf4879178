package org.ravenstream.models.solvers;

import java.util.function.UnaryOperator;

/** All that a solver knows of a continuous model, whatever it was trained to predict. */
@FunctionalInterface
public interface Denoiser {
    Estimate estimate(Points x, Level level);

    /** A denoiser through which gradients can be taken. */
    interface Differentiable extends Denoiser {
        /**
         * An estimate, with the way to move x so that it fits an observation better.
         *
         * @param pull the gradient of −½‖M ⊙ (y − x̂₀)‖² with respect to x
         */
        record Guided(Estimate estimate, Points pull) {}

        Guided guide(Points x, Level level, Observation observation);
    }

    /** This denoiser, with every x̂₀ corrected. */
    default Denoiser correcting(UnaryOperator<Points> correction) {
        return (x, level) -> {
            Estimate estimate = estimate(x, level);
            return estimate.withClean(correction.apply(estimate.clean()), x, level);
        };
    }
}
