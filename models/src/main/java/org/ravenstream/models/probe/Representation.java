package org.ravenstream.models.probe;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/** How a network is shown clean matrices, for a probe to read its layers. */
public interface Representation {
    /** The inputs of {@link #trace}. A network with no time input ignores the time. */
    Map<String, Array> inputsAt(List<Matrix> matrices, double time);

    /** Runs the network, which {@linkplain Trace#mark marks} its layers. */
    void trace(Trace trace);
}
