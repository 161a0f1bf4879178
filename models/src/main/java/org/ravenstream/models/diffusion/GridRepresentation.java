package org.ravenstream.models.diffusion;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.ravenstream.models.probe.Representation;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * A continuous network's view of clean matrices. No noise is added, whatever time it is told.
 *
 * @param scale the factor on the pictures at a time
 * @param timeInput what the network is given for a time
 */
public record GridRepresentation(GridNetwork network, DoubleUnaryOperator scale, DoubleUnaryOperator timeInput)
        implements Representation {
    @Override
    public Map<String, Array> inputsAt(List<Matrix> matrices, double time) {
        return Map.of(
                "cells", Array.ofCells(matrices),
                "scale", Array.scalar(scale.applyAsDouble(time)),
                "time", Array.of(new float[] {(float) timeInput.applyAsDouble(time)}, 1));
    }

    @Override
    public void trace(Trace trace) {
        network.predict(Grids.encode(trace.input("cells")).times(trace.hostScalar("scale")), trace.input("time"));
    }
}
