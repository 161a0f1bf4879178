package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;

/** The objective of a model that answers eight-choice puzzles. */
public non-sealed interface ChoiceObjective extends Objective {
    /** The side at which the model wants its pictures. */
    int side();

    /** All that {@link #loss} needs of a batch. */
    Map<String, Array> inputs(List<ChoicePuzzle> batch, RandomGenerator random);

    Tensor loss(Trace trace);
}
