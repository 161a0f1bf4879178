package org.ravenstream.models.choice;

import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;

/** Which of the first two rows' panels an inferrer must recover, as (puzzle, mask, panel): 1 for it, and 0 elsewhere. */
public record Masks(Tensor chosen, int perPuzzle) {
    public static final int PANELS = 6;

    static Array all(int puzzles) {
        return Array.tabulate(List.of(puzzles, PANELS, PANELS), i -> i % PANELS == i / PANELS % PANELS ? 1 : 0);
    }

    static Array oneAtRandom(int puzzles, RandomGenerator random) {
        int[] masked = random.ints(puzzles, 0, PANELS).toArray();
        return Array.tabulate(List.of(puzzles, 1, PANELS), i -> i % PANELS == masked[i / PANELS] ? 1 : 0);
    }

    /**
     * The six panels' embeddings, with each substitute in turn in the masked one's place.
     *
     * @param substitutes (puzzle or 1, substitute, feature)
     * @return (puzzle, mask, substitute, panel, feature)
     */
    public Tensor fill(Embeddings embeddings, Tensor substitutes) {
        Tensor rows = embeddings.panels().slice(1, 0, PANELS).unsqueeze(1).unsqueeze(1);
        Tensor mask = chosen.reshape(-1, perPuzzle, 1, PANELS, 1); // (puzzle, mask, 1, panel, 1)
        return rows.times(mask.oneMinus())
                .plusProduct(mask, substitutes.unsqueeze(1).unsqueeze(3));
    }
}
