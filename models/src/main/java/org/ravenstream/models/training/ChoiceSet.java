package org.ravenstream.models.training;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;

/**
 * Eight-choice puzzles to learn from. Only a few batches are in memory at a time, so there may be any number.
 *
 * @param puzzleAt gives pictures at the side that the model's objective wants, to several threads at once
 */
public record ChoiceSet(int size, IntFunction<ChoicePuzzle> puzzleAt) implements TrainingSet {
    @Override
    public Map<String, Array> inputs(Model model, List<Integer> indices, RandomGenerator random) {
        return model.objective(ChoiceObjective.class)
                .inputs(indices.stream().map(puzzleAt::apply).toList(), random);
    }

    @Override
    public boolean isSlowToPrepare() {
        return true;
    }

    @Override
    public Tensor loss(Model model, Trace trace) {
        return model.objective(ChoiceObjective.class).loss(trace);
    }
}
