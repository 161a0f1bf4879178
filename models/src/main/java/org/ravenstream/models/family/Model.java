package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.optimisers.Optimiser;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.torch.Session;

/** A network, with the ways to train it and to question it. The first solver of each kind is the default. */
@API(status = API.Status.STABLE)
public record Model(List<Parameter> parameters, Objective objective, Optimiser optimiser, List<Solver> solvers) {
    @API(status = API.Status.INTERNAL)
    public List<Parameter> trainable() {
        return parameters.stream().filter(Parameter::trainable).toList();
    }

    @API(status = API.Status.INTERNAL)
    public <O extends Objective> O objective(Class<O> kind) {
        return kind.cast(objective);
    }

    @API(status = API.Status.INTERNAL)
    public long parameterCount() {
        return trainable().stream().mapToLong(Parameter::size).sum();
    }

    @API(status = API.Status.INTERNAL)
    public <S extends Solver> List<S> solvers(Class<S> kind) {
        return solvers.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    @API(status = API.Status.INTERNAL)
    public <S extends Solver> S solver(Class<S> kind, String name) {
        return solvers(kind).stream()
                .filter(solver -> solver.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the model has no solver " + name));
    }

    /** This model, with one more solver. */
    @API(status = API.Status.INTERNAL)
    public Model and(Solver solver) {
        return new Model(
                parameters,
                objective,
                optimiser,
                Stream.concat(solvers.stream(), Stream.of(solver)).toList());
    }

    /** Puts a checkpoint's weights into a session, for sampling. */
    @API(status = API.Status.INTERNAL)
    public void load(Map<String, Array> weights, Session session) {
        parameters.forEach(parameter -> session.set(parameter.name(), parameter.from(weights), false));
    }
}
