package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.optimisers.Optimiser;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.torch.Session;

/**
 * A network, with the ways to train it and draw from it. The first solver of each list is the default.
 */
public record Model(
        List<Parameter> parameters,
        Objective objective,
        Optimiser optimiser,
        List<Solver.Generating> generators,
        List<Solver.Completing> completers) {

    public List<Parameter> trainable() {
        return parameters.stream().filter(Parameter::trainable).toList();
    }

    public long parameterCount() {
        return trainable().stream().mapToLong(Parameter::size).sum();
    }

    /** Puts a checkpoint's weights into a session, for sampling. */
    public void load(Map<String, Array> weights, Session session) {
        parameters.forEach(parameter -> session.set(parameter.name(), parameter.from(weights), false));
    }
}
