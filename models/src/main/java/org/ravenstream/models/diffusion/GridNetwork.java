package org.ravenstream.models.diffusion;

import java.util.Optional;
import org.ravenstream.models.tensor.Tensor;

/** A network from pictures and a time to pictures. What its output means is up to a {@link Parameterisation}. */
@FunctionalInterface
public interface GridNetwork {
    /** The prediction, and v if the network has it: −1 and 1 stand for the bounds of a reverse step's variance. */
    record Output(Tensor prediction, Optional<Tensor> variance) {}

    /**
     * Predicts from the pictures x.
     *
     * @param time one input for each picture, or one for all
     */
    Output predict(Tensor x, Tensor time);
}
