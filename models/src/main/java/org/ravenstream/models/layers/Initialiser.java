package org.ravenstream.models.layers;

import java.util.List;
import java.util.random.RandomGenerator;
import org.apiguardian.api.API;
import org.ravenstream.models.tensor.Array;

/** Makes a parameter's first values. */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface Initialiser {
    Initialiser ZEROS = (shape, random) -> Array.zeros(shape);

    Array create(List<Integer> shape, RandomGenerator random);

    static Initialiser constant(double value) {
        return (shape, random) -> Array.tabulate(shape, unused -> value);
    }

    static Initialiser normal(double deviation) {
        return (shape, random) -> Array.tabulate(shape, unused -> deviation * random.nextGaussian());
    }

    /** From −bound to bound. */
    static Initialiser uniform(double bound) {
        return (shape, random) -> Array.tabulate(shape, unused -> bound * (2 * random.nextDouble() - 1));
    }

    /** PyTorch's default for a linear map. */
    static Initialiser fanIn(int inputs) {
        return uniform(1 / Math.sqrt(inputs));
    }

    /** Uniform, with the bound √(6 / (inputs + outputs)) of Glorot and Bengio (2010). */
    static Initialiser xavier(int inputs, int outputs) {
        return xavier(inputs, outputs, 1);
    }

    static Initialiser xavier(int inputs, int outputs, double gain) {
        return uniform(gain * Math.sqrt(6.0 / (inputs + outputs)));
    }
}
