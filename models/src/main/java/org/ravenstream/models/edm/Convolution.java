package org.ravenstream.models.edm;

import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** A biased convolution that keeps the size, with PyTorch's names and weight shape. */
record Convolution(Parameter weight, Parameter bias) {
    static Convolution of(Parameters parameters, String name, int inputs, int outputs, int kernel, double gain) {
        Initialiser xavier = Initialiser.xavier(inputs * kernel * kernel, outputs * kernel * kernel, gain);
        return new Convolution(
                parameters.add(name + ".weight", xavier, outputs, inputs, kernel, kernel),
                parameters.add(name + ".bias", Initialiser.ZEROS, outputs));
    }

    /** Convolves pictures of this side. */
    Tensor apply(Tensor x, int side) {
        Trace trace = x.trace();
        int kernel = weight.shape().get(2);
        if (side > 1) {
            return x.convolve(weight.in(trace), bias.in(trace), kernel, 1);
        }
        // On one pixel, all but the kernel's centre meets only padding.
        int outputs = weight.shape().get(0);
        int inputs = weight.shape().get(1);
        Tensor centre = weight.in(trace)
                .reshape(outputs, inputs, -1) // (outputs, inputs, kernel²)
                .slice(2, kernel * kernel / 2, kernel * kernel / 2 + 1);
        return x.reshape(-1, inputs) // (B, inputs)
                .linear(centre.reshape(outputs, inputs).contiguous(), bias.in(trace))
                .reshape(-1, outputs, 1, 1); // (B, outputs, 1, 1)
    }
}
