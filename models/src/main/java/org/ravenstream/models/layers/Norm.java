package org.ravenstream.models.layers;

import org.ravenstream.models.tensor.Normalisation;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** A normalisation's learned scale and shift, with PyTorch's names. */
public record Norm(Parameter weight, Parameter bias, double epsilon) {
    public static Norm of(Parameters parameters, String name, int width, double epsilon) {
        return new Norm(
                parameters.add(name + ".weight", Initialiser.constant(1), width),
                parameters.add(name + ".bias", Initialiser.ZEROS, width),
                epsilon);
    }

    /** Layer norm, over the last axis. */
    public Tensor overFeatures(Tensor x) {
        Trace trace = x.trace();
        return Normalisation.layer(x, weight.shape(), weight.in(trace), bias.in(trace), epsilon);
    }

    /** Group norm of (picture, channel, height, width). */
    public Tensor overGroups(Tensor x, int groups) {
        Trace trace = x.trace();
        return Normalisation.group(x, groups, weight.in(trace), bias.in(trace), epsilon);
    }
}
