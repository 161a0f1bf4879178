package org.ravenstream.models.sequence;

import java.util.List;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Matrix;

/** The causal network between the embeddings and the heads of a model that predicts slot by slot. */
public interface SequenceNetwork {
    /** The most tokens of a pass: the start, and 81 slots. */
    int MAX_TOKENS = 1 + Matrix.PANELS * Matrix.SLOTS;

    /** What a pass does about earlier passes. */
    enum Cache {
        NONE,
        /** Begins a sequence, and keeps in the session what later tokens need of it. */
        START,
        /** Adds one token to that sequence. */
        EXTEND
    }

    /** The final states of embedded tokens; both are (sequence, token, width). It marks each block's output for probes. */
    Tensor states(Tensor embedded, Cache cache);

    /** The number of blocks. */
    int depth();

    /** The matrices that Muon may train. */
    List<Parameter> hiddenMatrices();
}
