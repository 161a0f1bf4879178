package org.ravenstream.models.layers;

import org.ravenstream.models.tensor.Normalisation;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** Batch norm over every axis but the second, with PyTorch's names. Training updates its running statistics. */
public record BatchNorm(Norm affine, Parameter mean, Parameter variance) {
    public static final double USUAL_EPSILON = 1e-5;

    private static final double MOMENTUM = 0.1;

    public static BatchNorm of(Parameters parameters, String name, int channels, double epsilon) {
        return new BatchNorm(
                Norm.of(parameters, name, channels, epsilon),
                parameters.addFrozen(name + ".running_mean", Initialiser.ZEROS, channels),
                parameters.addFrozen(name + ".running_var", Initialiser.constant(1), channels));
    }

    public Tensor apply(Tensor x) {
        Trace trace = x.trace();
        return Normalisation.batch(
                x,
                affine.weight().in(trace),
                affine.bias().in(trace),
                mean.in(trace),
                variance.in(trace),
                MOMENTUM,
                affine.epsilon());
    }
}
