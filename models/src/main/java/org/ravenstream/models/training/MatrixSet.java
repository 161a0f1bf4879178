package org.ravenstream.models.training;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.LargeVariables;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Matrices to learn from. They stay on the device.
 *
 * @param labelAt the label of the matrix at an index: its rule's id in a rule-conditional run, and otherwise 0
 */
public record MatrixSet(List<Matrix> matrices, IntUnaryOperator labelAt) implements TrainingSet {
    private static final String CELLS = "training.cells";
    private static final String INDICES = "indices";
    private static final int MATRICES_PER_COPY = 8192;

    public static MatrixSet unlabelled(List<Matrix> matrices) {
        return new MatrixSet(matrices, index -> 0);
    }

    @Override
    public int size() {
        return matrices.size();
    }

    @Override
    public void copyTo(Session session) {
        LargeVariables.fill(
                session,
                matrices,
                MATRICES_PER_COPY,
                part -> Map.of(CELLS, Array.ofCells(part)),
                trace -> Map.of(CELLS, trace.input(CELLS).asBytes()));
    }

    @Override
    public Tensor loss(Model model, Trace trace) {
        return model.objective(MatrixObjective.class)
                .loss(trace.variable(CELLS).select(0, trace.input(INDICES)).fromBytes());
    }

    @Override
    public Map<String, Array> inputs(Model model, List<Integer> indices, RandomGenerator random) {
        Map<String, Array> inputs = Condition.withLabels(
                model.objective(MatrixObjective.class).inputs(Lists.transform(indices, matrices::get), random),
                Lists.transform(indices, labelAt::applyAsInt));
        // The largest training split has 16 million matrices, which float32 still counts exactly.
        inputs.put(INDICES, Array.tabulate(List.of(indices.size()), indices::get));
        return inputs;
    }
}
