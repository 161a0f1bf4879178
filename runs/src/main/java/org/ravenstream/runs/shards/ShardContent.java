package org.ravenstream.runs.shards;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;

/**
 * The matrices of one job.
 *
 * @param matrices generated ones, or puzzles with the model's last panel in place, a puzzle's answers adjacent
 * @param puzzleRules for completions, the rule of each matrix's puzzle; otherwise empty
 * @param particles the number of answers to each puzzle; 1 for generated matrices
 * @param ownRule whether an answer counts only if its matrix is C3 by the puzzle's rule
 */
public record ShardContent(List<Matrix> matrices, List<Rule> puzzleRules, int particles, boolean ownRule) {
    public static ShardContent generated(List<Matrix> matrices) {
        return new ShardContent(matrices, List.of(), 1, false);
    }

    public ShardContent {
        checkArgument(!matrices.isEmpty(), "the shard is empty");
    }
}
