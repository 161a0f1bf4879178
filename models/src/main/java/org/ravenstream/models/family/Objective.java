package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Matrix;

/** What training minimises. It is given matrices and randomness, and never a rule. */
public interface Objective {
    /** How a step's matrices are chosen from the training split. */
    enum Order {
        WITH_REPLACEMENT,
        RESHUFFLED_EPOCHS
    }

    default Order order() {
        return Order.RESHUFFLED_EPOCHS;
    }

    /** What {@link #loss} needs besides the cells, such as noise. */
    Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random);

    /** The mean loss of a batch, given as (matrix, cell). */
    Tensor loss(Tensor cells);
}
