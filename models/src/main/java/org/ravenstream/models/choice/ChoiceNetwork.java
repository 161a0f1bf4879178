package org.ravenstream.models.choice;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.tensor.Tensor;

/** A network that finds the rule of a puzzle's first two rows, and scores each candidate by how well it keeps it. */
public interface ChoiceNetwork {
    /** The layer of the panels' embeddings, (puzzle, panel, feature). */
    String PANELS_LAYER = "panels";

    /** The layer of the rules of {@link Grid#PAIRS}, (puzzle, pair, feature). */
    String RULES_LAYER = "rules";

    /**
     * What it makes of a batch.
     *
     * @param scores one or more opinions, each of the shape (puzzle, candidate)
     * @param rule (puzzle, feature), of the first two rows
     * @param codes (puzzle, position): the codebook's entries that make up that rule, if it is discrete
     * @param penalty the network's own term of the loss, weighted
     */
    record Reasoning(
            List<Tensor> scores, Embeddings embeddings, Tensor rule, Optional<Tensor> codes, Optional<Tensor> penalty) {
        /** Each candidate's mean probability over the opinions, as (puzzle, candidate). */
        Tensor probabilities() {
            return scores.stream()
                    .map(opinion -> opinion.logSoftmax().exp())
                    .reduce(Tensor::plus)
                    .orElseThrow()
                    .times(1.0 / scores.size());
        }
    }

    /** The pixels are (puzzle, panel, row, column), from 0 for black to 1. */
    Reasoning read(Tensor pixels, boolean withWhite);

    /** The width of a panel's embedding. */
    int features();

    int ruleWidth();

    /** 0 if its rules are not discrete. */
    default int codebookSize() {
        return 0;
    }
}
