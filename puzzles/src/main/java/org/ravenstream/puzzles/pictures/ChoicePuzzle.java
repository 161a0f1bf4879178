package org.ravenstream.puzzles.pictures;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * All that a model may learn from an eight-choice puzzle.
 *
 * @param target the right candidate, from 0
 */
public record ChoicePuzzle(Pictures pictures, int target) {
    public ChoicePuzzle {
        checkArgument(target >= 0 && target < Pictures.CANDIDATES, "there is no candidate %s", target);
    }
}
