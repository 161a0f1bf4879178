package org.ravenstream.eventlog.datasets;

import java.util.List;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** A dataset of matrices in the log. */
public interface Dataset {
    String id();

    MatrixSpec spec();

    /**
     * Waits until the split is sealed, reads it, and verifies its digest. It comes without rule labels.
     *
     * @throws IllegalStateException if the log's matrices are not the ones that were sealed
     */
    List<Matrix> read(Split split);
}
