package org.ravenstream.puzzles.files;

import java.util.List;
import java.util.Optional;
import org.ravenstream.puzzles.matrix.Layout;

/**
 * What a user says to settle a file that could be read in several ways. A hint that a file does not need is ignored.
 *
 * @param keys the names of the arrays that are meant
 * @param values what its numbers stand for, where they do not show it
 * @param keepsZeros whether matrices that are all zeros are meant, rather than not yet written
 * @param valuesFlag how the user gives the values
 */
public record Hints(
        List<String> keys, Optional<Layout> layout, Optional<Values> values, boolean keepsZeros, String valuesFlag) {
    public static final Hints NONE = new Hints(List.of(), Optional.empty(), Optional.empty());

    public Hints(List<String> keys, Optional<Layout> layout, Optional<Values> values) {
        this(keys, layout, values, false, "--values");
    }

    /** The scale of a file's numbers. */
    public enum Values {
        /** From -1 to 9. */
        RAW,
        /** As the diffusion models see them. */
        NORMALISED,
        /** From 0 to 10, as tokens. */
        SHIFTED
    }
}
