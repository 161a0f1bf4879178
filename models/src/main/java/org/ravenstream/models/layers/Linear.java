package org.ravenstream.models.layers;

import static java.util.Objects.requireNonNull;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.ravenstream.models.tensor.Tensor;

/** An affine map of the last axis, with PyTorch's names and weight shape. */
@API(status = API.Status.STABLE)
public record Linear(Parameter weight, @Nullable Parameter bias) {
    /** Adds the parameter {@code NAME.weight}, of the shape (outputs, inputs). */
    public static Linear unbiased(Parameters parameters, String name, int inputs, int outputs, Initialiser weights) {
        return new Linear(parameters.add(name + ".weight", weights, outputs, inputs), null);
    }

    /** With PyTorch's default initial values. */
    public static Linear of(Parameters parameters, String name, int inputs, int outputs) {
        return unbiased(parameters, name, inputs, outputs, Initialiser.fanIn(inputs))
                .withBias(parameters, Initialiser.fanIn(inputs));
    }

    /** With biases of zero. */
    @API(status = API.Status.INTERNAL)
    public static Linear of(Parameters parameters, String name, int inputs, int outputs, Initialiser weights) {
        return unbiased(parameters, name, inputs, outputs, weights).withBias(parameters, Initialiser.ZEROS);
    }

    /** Xavier-uniform weights, and biases of zero. */
    public static Linear xavier(Parameters parameters, String name, int inputs, int outputs) {
        return of(parameters, name, inputs, outputs, Initialiser.xavier(inputs, outputs));
    }

    /** This map, with the further parameter {@code NAME.bias}. */
    public Linear withBias(Parameters parameters, Initialiser biases) {
        String name = weight.name().replaceFirst("weight$", "bias");
        return new Linear(weight, parameters.add(name, biases, weight.shape().get(0)));
    }

    public Tensor apply(Tensor x) {
        Tensor matrix = weight.in(x.trace());
        return bias == null ? x.linear(matrix) : x.linear(matrix, bias.in(x.trace()));
    }

    /** See {@link Tensor#linearOverTokens}. The map must have a bias. */
    @API(status = API.Status.INTERNAL)
    public Tensor applyOverTokens(Tensor x) {
        return x.linearOverTokens(weight.in(x.trace()), requireNonNull(bias).in(x.trace()));
    }

    @API(status = API.Status.INTERNAL)
    public Tensor geluOverTokens(Tensor x) {
        return x.geluOverTokens(weight.in(x.trace()), requireNonNull(bias).in(x.trace()));
    }
}
