package org.ravenstream.eventlog.datasets;

import java.util.List;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** A dataset in the log. */
public interface Dataset {
    String id();

    DatasetSpec spec();

    /**
     * Waits until the split is sealed, reads it, and verifies its digest. It comes without rule labels.
     *
     * @throws IllegalStateException if the log's matrices are not the ones that were sealed
     */
    List<Matrix> read(Split split);
}
