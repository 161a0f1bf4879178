package org.ravenstream.puzzles.files;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;

/**
 * The array of a file that is meant, with the GenRAVEN authors' own forms brought into one of our layouts.
 *
 * @param written the numbers that show whether a matrix has been written yet
 * @param notes what was taken, in words
 */
record ChosenArray(StoredArray array, StoredArray written, List<String> notes) {
    private static final List<Long> ONE_HOT = List.of(27L, 9L, 9L);
    private static final List<Long> ROW = List.of(3L, 9L, 3L);
    private static final int PIXELS = 81;

    /** The authors' own: an attribute whose largest channel is below this is empty. */
    private static final double LEAST_PRESENT = 0.4;

    static ChosenArray of(Map.Entry<String, StoredArray> named) {
        StoredArray array = named.getValue();
        List<Long> shape = array.shape();
        String taken = (named.getKey().isEmpty() ? "" : named.getKey() + " ") + StoredArray.format(shape);
        if (shape.size() == 4 && shape.subList(1, 4).equals(ONE_HOT)) {
            return new ChosenArray(decodeOneHot(array), array, List.of(taken, "decoded from one-hot"));
        }
        if (shape.size() == 5
                && shape.get(0) <= Rule.COUNT
                && shape.subList(2, 5).equals(ROW)
                && shape.get(1) > Matrix.ROWS
                && Layout.matching(shape).isEmpty()) {
            String filled = shape.get(1) % Matrix.ROWS == 0 ? "" : ", whose first rows also fill their last matrix";
            StoredArray grouped = groupRows(array);
            return new ChosenArray(grouped, grouped, List.of(taken, "the rows of " + shape.get(0) + " rules" + filled));
        }
        return new ChosenArray(array, array, List.of(taken));
    }

    private static StoredArray decodeOneHot(StoredArray oneHot) {
        return oneHot.seenAs(Layout.GRID.shape(oneHot.shape().get(0)), index -> {
            Channel channel = Channel.ALL.get((int) (index % Matrix.CELLS / PIXELS));
            long firstChannel = index / Matrix.CELLS * ONE_HOT.get(0)
                    + Channel.ALL.subList(0, channel.index()).stream()
                            .mapToInt(Channel::valueCount)
                            .sum();
            double largest = Math.nextDown(LEAST_PRESENT);
            double value = oneHot.minusOne();
            for (int candidate = 0; candidate < channel.valueCount(); candidate++) {
                double strength = oneHot.get((firstChannel + candidate) * PIXELS + index % PIXELS);
                if (!Double.isFinite(strength)) {
                    return strength;
                }
                if (strength > largest) {
                    largest = strength;
                    value = candidate;
                }
            }
            return value;
        });
    }

    /** Three rows of one rule make a matrix, and no row is left out. */
    private static StoredArray groupRows(StoredArray byRule) {
        long rules = byRule.shape().get(0);
        long rows = byRule.shape().get(1);
        long matrices = LongMath.divide(rows, Matrix.ROWS, RoundingMode.CEILING);
        long stored = rows * Matrix.CELLS / Matrix.ROWS;
        long filled = matrices * Matrix.CELLS;
        return byRule.seenAs(
                (rules == Rule.COUNT ? Layout.ROWS_BY_RULE : Layout.ROWS).shape(rules * matrices),
                index -> byRule.get(index / filled * stored + index % filled % stored));
    }
}
