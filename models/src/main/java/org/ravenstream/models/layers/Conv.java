package org.ravenstream.models.layers;

import org.jspecify.annotations.Nullable;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** A square convolution, padded so that only its stride changes the size. It has PyTorch's names and weight shape. */
public record Conv(Parameter weight, @Nullable Parameter bias, int stride) {
    /** With a bias, and PyTorch's default initial values. */
    public static Conv of(Parameters parameters, String name, int inputs, int outputs, int kernel, int stride) {
        Initialiser usual = Initialiser.fanIn(inputs * kernel * kernel);
        return new Conv(
                parameters.add(name + ".weight", usual, outputs, inputs, kernel, kernel),
                parameters.add(name + ".bias", usual, outputs),
                stride);
    }

    /** For a batch norm to follow, which would undo a bias. */
    public static Conv beforeNorm(Parameters parameters, String name, int inputs, int outputs, int kernel, int stride) {
        Initialiser usual = Initialiser.fanIn(inputs * kernel * kernel);
        return new Conv(parameters.add(name + ".weight", usual, outputs, inputs, kernel, kernel), null, stride);
    }

    /** Without a bias, and with He's initial values, as in a ResNet. */
    public static Conv unbiased(Parameters parameters, String name, int inputs, int outputs, int kernel, int stride) {
        Initialiser he = Initialiser.normal(Math.sqrt(2.0 / (outputs * kernel * kernel)));
        return new Conv(parameters.add(name + ".weight", he, outputs, inputs, kernel, kernel), null, stride);
    }

    public Tensor apply(Tensor x) {
        Trace trace = x.trace();
        int kernel = weight.shape().get(2);
        return x.convolvePadded(
                weight.in(trace).channelsLast(),
                bias == null ? null : bias.in(trace),
                kernel,
                (kernel - stride + 1) / 2,
                stride);
    }
}
