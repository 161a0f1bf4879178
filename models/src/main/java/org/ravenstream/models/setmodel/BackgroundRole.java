package org.ravenstream.models.setmodel;

import java.util.List;
import java.util.stream.IntStream;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * A job of the background network: one attribute, drawn before or after the rest of its panel. A panel cannot show
 * more values than it has objects, so whichever half comes first sets a <i>bound</i> on the other.
 *
 * @param layoutFirst whether the panel's number of objects is known before its shapes, sizes and colours
 */
record BackgroundRole(boolean layoutFirst, int attribute) {
    static final List<BackgroundRole> ALL = IntStream.range(0, 2 * Attributes.COUNT)
            .mapToObj(index -> new BackgroundRole(index >= Attributes.COUNT, index % Attributes.COUNT))
            .toList();

    static final int BOUNDS = Matrix.SLOTS + 1;

    int index() {
        return (layoutFirst ? Attributes.COUNT : 0) + attribute;
    }

    boolean isLayout() {
        return attribute == Attributes.LAYOUT;
    }

    /** The number of objects, the fewest that the panel's values need, or 0 if nothing of the panel comes earlier. */
    int bound(Tokens tokens, int row, int panel) {
        if (layoutFirst) {
            return tokens.size(row, panel, Attributes.LAYOUT);
        }
        int fewest = 0;
        for (int other = 1; isLayout() && other < Attributes.COUNT; other++) {
            fewest = Math.max(fewest, tokens.size(row, panel, other));
        }
        return fewest;
    }

    /** Whether a set of this size can make a panel. */
    boolean allows(int size, int bound) {
        return size >= (isLayout() ? bound : 1) && size <= (layoutFirst ? bound : Matrix.SLOTS);
    }
}
