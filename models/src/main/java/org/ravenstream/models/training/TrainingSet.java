package org.ravenstream.models.training;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Objective;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.torch.Tables;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * What a model learns from.
 *
 * @param labelAt the label of the matrix at an index: its rule's id in a rule-conditional run, and otherwise 0
 */
public record TrainingSet(List<Matrix> matrices, IntUnaryOperator labelAt) {
    private static final String CELLS = "training.cells";
    private static final String INDICES = "indices";
    private static final int MATRICES_PER_COPY = 8192;

    public static TrainingSet unlabelled(List<Matrix> matrices) {
        return new TrainingSet(matrices, index -> 0);
    }

    /** Copies the cells to a session's device, at a byte each. */
    void copyTo(Session session) {
        Tables.fill(
                session,
                matrices,
                MATRICES_PER_COPY,
                part -> Map.of(CELLS, Array.ofCells(part)),
                trace -> Map.of(CELLS, trace.input(CELLS).asBytes()));
    }

    /** The cells of the batch that {@link #inputs} chose. */
    static Tensor batchIn(Trace trace) {
        return trace.variable(CELLS).select(0, trace.input(INDICES)).fromBytes();
    }

    Map<String, Array> inputs(List<Integer> indices, Objective objective, RandomGenerator random) {
        Map<String, Array> inputs = Condition.withLabels(
                objective.inputs(Lists.transform(indices, matrices::get), random),
                Lists.transform(indices, labelAt::applyAsInt));
        // The largest training split has 16 million matrices, which float32 still counts exactly.
        inputs.put(INDICES, Array.tabulate(List.of(indices.size()), indices::get));
        return inputs;
    }
}
