package org.ravenstream.models.tensor;

import java.util.List;
import org.apiguardian.api.API;

/** A computation, written against symbolic tensors. It is traced once and then run as one native call. */
@FunctionalInterface
@API(status = API.Status.STABLE)
public interface Graph {
    /** Records the computation, and returns its results. */
    List<Tensor> trace(Trace trace);
}
