package org.ravenstream.models.layers;

import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** A named tensor of a network. The name is the one in checkpoints; the values live in a session. */
@API(status = API.Status.STABLE)
public record Parameter(String name, List<Integer> shape, Initialiser initialiser, boolean trainable) {
    /** Its values, for a graph to compute with. */
    public Tensor in(Trace trace) {
        return trace.variable(name);
    }

    /** The number of its values. */
    public int size() {
        return Array.sizeOf(shape);
    }

    /** This parameter's values among a checkpoint's arrays. */
    @API(status = API.Status.INTERNAL)
    public Array from(Map<String, Array> arrays) {
        Array array = arrays.get(name);
        if (array == null || !array.shape().equals(shape)) {
            throw new IllegalArgumentException("the checkpoint has no tensor " + name + " of the shape " + shape);
        }
        return array;
    }
}
