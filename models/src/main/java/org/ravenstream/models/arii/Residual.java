package org.ravenstream.models.arii;

import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Norm;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Tensor;

/** v + W₂·LayerNorm(ReLU(W₁v)), over the last axis. */
record Residual(Linear first, Norm norm, Linear second) {
    static Residual of(Parameters parameters, String name, int width) {
        return new Residual(
                Linear.of(parameters, name + ".0", width, width),
                Norm.of(parameters, name + ".norm", width, 1e-5),
                Linear.of(parameters, name + ".1", width, width));
    }

    Tensor apply(Tensor v) {
        return v.asFloat().plus(second.apply(norm.overFeatures(first.apply(v).reluInPlace())));
    }
}
