package org.ravenstream.models.solvers;

import java.util.List;
import java.util.random.RandomGenerator;

/** Standard normal noise, with a random stream for each point. */
public record Noise(List<RandomGenerator> streams, int dimension) {
    public Points draw() {
        return Points.tabulate(
                streams.size(), dimension, i -> streams.get(i / dimension).nextGaussian());
    }
}
