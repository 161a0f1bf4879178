package org.ravenstream.runs.shards;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Samples;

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

    /** Unpacks a job's result, if it has matrices. It throws if the event is misshapen. */
    public static Optional<ShardContent> of(SpecificRecord result) {
        if (result instanceof Samples samples) {
            return Optional.of(generated(Matrix.unpack(samples.getMatrices())));
        }
        return result instanceof Completions completions ? Optional.of(completed(completions)) : Optional.empty();
    }

    /** Only the last panel comes from the model, so it cannot improve its score by changing the puzzle. */
    private static ShardContent completed(Completions completions) {
        List<Matrix> puzzles = Matrix.unpack(completions.getPuzzles());
        int particles = completions.getParticles();
        ByteBuffer panels = completions.getPanels().duplicate();
        checkArgument(
                completions.getRules().size() == puzzles.size()
                        && panels.remaining() == (long) puzzles.size() * particles * Matrix.PANEL_CELLS,
                "the rules and answers do not fit %s puzzles",
                puzzles.size());
        List<Matrix> matrices = new ArrayList<>();
        List<Rule> rules = new ArrayList<>();
        byte[] panel = new byte[Matrix.PANEL_CELLS];
        for (int answer = 0; panels.hasRemaining(); answer++) {
            panels.get(panel);
            matrices.add(puzzles.get(answer / particles).withLastPanel(panel));
            rules.add(new Rule(completions.getRules().get(answer / particles)));
        }
        return new ShardContent(matrices, rules, particles, completions.getOwnRule());
    }
}
