package org.ravenstream.models.layers;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;

/** Collects a network's parameters as its layers are built. */
@API(status = API.Status.STABLE)
public final class Parameters {
    private final Map<String, Parameter> byName = new LinkedHashMap<>();

    /** A tensor that training changes. No two may have one name. */
    public Parameter add(String name, Initialiser initialiser, Integer... shape) {
        return register(new Parameter(name, List.of(shape), initialiser, true));
    }

    /** A tensor that checkpoints hold but no gradient changes. */
    public Parameter addFrozen(String name, Initialiser initialiser, Integer... shape) {
        return register(new Parameter(name, List.of(shape), initialiser, false));
    }

    /** In the order in which they were added, which is that of initialising them. */
    public List<Parameter> toList() {
        return List.copyOf(byName.values());
    }

    private Parameter register(Parameter parameter) {
        checkArgument(byName.put(parameter.name(), parameter) == null, "two parameters are named %s", parameter.name());
        return parameter;
    }
}
