package org.ravenstream.models.training;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;

/** What a model learns from, and how a batch of it reaches the model's objective. */
public interface TrainingSet {
    int size();

    /** Puts on a session's device whatever stays there between steps. */
    default void copyTo(Session session) {}

    /** A step's inputs, for the items at these indices. */
    Map<String, Array> inputs(Model model, List<Integer> indices, RandomGenerator random);

    /** Whether {@link #inputs} takes about as long as a GPU's step. Several threads may then call it at once. */
    default boolean isSlowToPrepare() {
        return false;
    }

    /** The loss of the batch that {@link #inputs} chose. */
    Tensor loss(Model model, Trace trace);
}
