package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.apiguardian.api.API;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Matrix;

/** The objective of a model of matrices. */
@API(status = API.Status.STABLE)
public non-sealed interface MatrixObjective extends Objective {
    /** What {@link #loss} needs besides the cells, such as noise. */
    Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random);

    /** The mean loss of a batch, given as (matrix, cell). */
    Tensor loss(Tensor cells);
}
