package org.ravenstream.models.tensor;

import java.util.List;

/** Normalises in float32, and then applies a learned weight and bias. */
public final class Normalisation {
    private Normalisation() {}

    /** Over the last axes, which have this shape. */
    public static Tensor layer(Tensor x, List<Integer> shape, Tensor weight, Tensor bias, double epsilon) {
        return x.trace().call("layer_norm", x.asFloat(), shape, weight, bias, epsilon);
    }

    public static Tensor group(Tensor x, int groups, Tensor weight, Tensor bias, double epsilon) {
        return x.trace().call("group_norm", x.asFloat(), groups, weight, bias, epsilon);
    }

    /** In training it uses the batch's statistics, and moves the running ones in place. */
    public static Tensor batch(
            Tensor x, Tensor weight, Tensor bias, Tensor mean, Tensor variance, double momentum, double epsilon) {
        Trace trace = x.trace();
        return trace.call(
                "batch_norm", x.asFloat(), weight, bias, mean, variance, trace.isTraining(), momentum, epsilon, true);
    }
}
