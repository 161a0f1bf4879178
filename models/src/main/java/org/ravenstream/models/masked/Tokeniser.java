package org.ravenstream.models.masked;

import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * What a preset's tokens are, and everything that its network is told about them. The network has one vector for each
 * <i>strand</i> of a row: its slots, its shapes, its sizes and its colours.
 */
interface Tokeniser {
    int STRANDS = Attributes.COUNT;
    int SLOT_STRAND = Attributes.LAYOUT;

    int tokensPerRow();

    List<Row> rows(Matrix matrix);

    Matrix matrix(List<Row> rows, RandomGenerator random);

    /** What the network reads of each strand. All have the same number of facts, with the same ranges. */
    List<Facts> describe(Row row);

    /** How many terms the network emits for each strand. */
    int termsPerStrand();

    /** The questions about a row that the network saw in this state. */
    Questioner questioner(Row seen);

    interface Questioner {
        /** What a hidden token may be. {@code now} also has the tokens drawn since the network saw the row. */
        Question ask(Row now, int place);
    }
}
