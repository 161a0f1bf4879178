package org.ravenstream.models.forward;

import com.google.common.collect.Range;
import java.util.List;

/**
 * An argument of a network's call. Unless it is tokens, the graph has an input of the same name.
 *
 * @param shape without the batch's axis
 * @param ranges if it holds whole numbers, the closed range of each place on its last axis
 * @param meaning for a user who got it wrong
 */
public record Input(String name, Kind kind, List<Integer> shape, List<Range<Integer>> ranges, String meaning) {
    /** What a user may give. */
    public enum Kind {
        /** Real numbers. Whole ones would be data that was not scaled. */
        FLOATS,
        /** A number for each of the batch, or one for all. */
        NUMBER,
        /** An array whose first axis may end early. */
        PREFIX,
        /** All the arrays that the encoder makes, by name. */
        TOKENS
    }

    public static Input floats(String name, List<Integer> shape, String meaning) {
        return new Input(name, Kind.FLOATS, shape, List.of(), meaning);
    }

    public static Input number(String name, String meaning) {
        return new Input(name, Kind.NUMBER, List.of(), List.of(), meaning);
    }
}
