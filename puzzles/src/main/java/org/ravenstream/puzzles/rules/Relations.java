package org.ravenstream.puzzles.rules;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/** The definition of the rules: which relation, if any, three values follow. Sets are bit masks. */
public final class Relations {
    private static final int MAX_OBJECTS = Matrix.SLOTS;
    private static final boolean[][] OPEN = openPairs();

    private Relations() {}

    /** The relation among three panels' sets of shapes, sizes or colours. */
    public static Optional<Relation> ofValues(Channel channel, int a, int b, int c) {
        if (a == 0 || b == 0 || c == 0 || ((a | b | c) & PanelSets.OUT_OF_RANGE) != 0) {
            return Optional.empty();
        }
        if (Integer.bitCount(a) == 1 && Integer.bitCount(b) == 1 && Integer.bitCount(c) == 1) {
            return scalar(
                    Integer.numberOfTrailingZeros(a),
                    Integer.numberOfTrailingZeros(b),
                    Integer.numberOfTrailingZeros(c));
        }
        int largestUnion = channel == Channel.SHAPE ? 6 : 8;
        return Integer.bitCount(a | b) <= largestUnion ? logic(a, b, c) : Optional.empty();
    }

    /** The relation among three panels' numbers of objects. */
    public static Optional<Relation> ofCounts(int a, int b, int c) {
        boolean excluded = (a == b && b == c && (a == 1 || a == MAX_OBJECTS))
                || (a == 1 && b == 1 && c == 2)
                || (a == 3 && b == 6 && c == 9)
                || (a == 9 && b == 6 && c == 3);
        return a == 0 || b == 0 || c == 0 || excluded ? Optional.empty() : scalar(a, b, c);
    }

    /** The relation among three panels' occupied slots. A row that follows a number rule follows none. */
    public static Optional<Relation> ofPositions(int a, int b, int c) {
        int first = Integer.bitCount(a);
        int second = Integer.bitCount(b);
        Optional<Relation> relation = logic(a, b, c);
        return relation.isPresent()
                        && isOpen(first, second)
                        && ofCounts(first, second, Integer.bitCount(c)).isEmpty()
                ? relation
                : Optional.empty();
    }

    /** Whether some number rule starts with these two counts. */
    public static boolean isOpen(int first, int second) {
        return OPEN[first][second];
    }

    private static Optional<Relation> scalar(int a, int b, int c) {
        if (a == b && b == c) {
            return a >= 1 ? Optional.of(Relation.CONSTANT) : Optional.empty();
        }
        Relation progression = c - b == b - a ? progression(b - a) : null;
        Relation arithmetic = b < 1 ? null : c == a + b ? Relation.SUM : c == a - b ? Relation.DIFFERENCE : null;
        if (progression != null && arithmetic != null) {
            return Optional.empty(); // Such as (1,2,3): an ambiguous triple counts as neither.
        }
        return Optional.ofNullable(progression != null ? progression : arithmetic);
    }

    private static @Nullable Relation progression(int step) {
        return switch (step) {
            case -2 -> Relation.MINUS_TWO;
            case -1 -> Relation.MINUS_ONE;
            case 1 -> Relation.PLUS_ONE;
            case 2 -> Relation.PLUS_TWO;
            default -> null;
        };
    }

    private static Optional<Relation> logic(int a, int b, int c) {
        Relation relation =
                c == (a ^ b) ? Relation.XOR : c == (a | b) ? Relation.OR : c == (a & b) ? Relation.AND : null;
        return relation != null && (a & b) != 0 && a != b ? Optional.of(relation) : Optional.empty();
    }

    private static boolean[][] openPairs() {
        boolean[][] open = new boolean[MAX_OBJECTS + 1][MAX_OBJECTS + 1];
        for (int a = 1; a <= MAX_OBJECTS; a++) {
            for (int b = 1; b <= MAX_OBJECTS; b++) {
                for (int c = 1; c <= MAX_OBJECTS; c++) {
                    open[a][b] |= ofCounts(a, b, c).isPresent();
                }
            }
        }
        return open;
    }
}
