package org.ravenstream.models.sequence;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Matrix;

/** The causal network between the embeddings and the heads of a model that predicts slot by slot. */
@API(status = API.Status.STABLE)
public interface SequenceNetwork {
    /** The most tokens of a pass: the start, and 81 slots. */
    int MAX_TOKENS = 1 + Matrix.PANELS * Matrix.SLOTS;

    /** What a pass does about earlier passes. */
    enum Cache {
        /** Reads a whole sequence, and keeps nothing. */
        NONE,
        /** Begins a sequence, and keeps in the session what later tokens need of it. */
        START,
        /** Adds one token to that sequence. */
        EXTEND
    }

    /** The final states of embedded tokens; both are (sequence, token, width). It gives each block's output to {@link #showToProbes}. */
    Tensor states(Tensor embedded, Cache cache);

    /** The number of blocks. */
    int depth();

    /** The matrices that Muon may train. */
    List<Parameter> hiddenMatrices();

    /** Names the output of a block, counted from 0, as a layer that probes can read. */
    static void showToProbes(int block, Tensor output) {
        output.trace().mark(Layers.ofBlock(block), output);
    }
}
