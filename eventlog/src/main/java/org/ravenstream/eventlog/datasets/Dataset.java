package org.ravenstream.eventlog.datasets;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.RuleSet;

/** A dataset of matrices in the log. */
@API(status = API.Status.STABLE)
public interface Dataset {
    String id();

    /** The rules that only its test and probe splits have. */
    default RuleSet heldOut() {
        return spec().heldOut();
    }

    @API(status = API.Status.INTERNAL)
    MatrixSpec spec();

    /**
     * Waits until the split is sealed, reads it, and verifies its digest. It comes without rule labels.
     *
     * @throws IllegalStateException if the log's matrices are not the ones that were sealed
     */
    List<Matrix> read(Split split);
}
