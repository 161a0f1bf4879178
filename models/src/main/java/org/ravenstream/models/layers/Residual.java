package org.ravenstream.models.layers;

import org.ravenstream.models.tensor.Tensor;

/** v + W₂·LayerNorm(ReLU(W₁v)), over the last axis. */
public record Residual(Linear first, Norm norm, Linear second) {
    public static Residual of(Parameters parameters, String name, int width) {
        return new Residual(
                Linear.of(parameters, name + ".0", width, width),
                Norm.of(parameters, name + ".norm", width, 1e-5),
                Linear.of(parameters, name + ".1", width, width));
    }

    public Tensor apply(Tensor v) {
        return v.asFloat().plus(second.apply(norm.overFeatures(first.apply(v).reluInPlace())));
    }
}
