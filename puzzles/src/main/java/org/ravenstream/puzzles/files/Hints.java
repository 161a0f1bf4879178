package org.ravenstream.puzzles.files;

import java.util.List;
import java.util.Optional;
import org.ravenstream.puzzles.matrix.Layout;

/**
 * What a user says to settle a file that could be read in several ways. A hint that a file does not need is ignored.
 *
 * @param keys the names of the arrays that are meant
 * @param values what floats that are not all whole numbers stand for
 * @param valuesFlag how the user says that
 */
public record Hints(List<String> keys, Optional<Layout> layout, Optional<Values> values, String valuesFlag) {
    public static final Hints NONE = new Hints(List.of(), Optional.empty(), Optional.empty());

    public Hints(List<String> keys, Optional<Layout> layout, Optional<Values> values) {
        this(keys, layout, values, "--values");
    }

    /** The scale of a file's numbers. */
    public enum Values {
        /** From -1 to 9. */
        RAW,
        /** As the diffusion models see them. */
        NORMALISED
    }
}
