package org.ravenstream.puzzles.rules;

import java.util.Optional;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/** Finds the rules that a matrix follows. It takes any matrix, well-formed or not. */
@API(status = API.Status.STABLE)
public final class Checker {
    private static final int FIRST_LAYOUT_RULE = 30;
    private static final int COUNTS = Matrix.SLOTS + 1;

    /** Looked up, because the CPU cannot predict the branches that decide them. */
    private static final long[] NUMBER_RULES = IntStream.range(0, COUNTS * COUNTS * COUNTS)
            .mapToLong(at ->
                    bit(FIRST_LAYOUT_RULE, Relations.ofCounts(at / COUNTS / COUNTS, at / COUNTS % COUNTS, at % COUNTS)))
            .toArray();

    private Checker() {}

    public static Verdict check(Matrix matrix) {
        return new Verdict(checkRow(matrix, 0), checkRow(matrix, 1), checkRow(matrix, 2));
    }

    private static RuleSet checkRow(Matrix matrix, int row) {
        PanelSets a = PanelSets.of(matrix, 3 * row);
        PanelSets b = PanelSets.of(matrix, 3 * row + 1);
        PanelSets c = PanelSets.of(matrix, 3 * row + 2);
        long rules = NUMBER_RULES[(a.objectCount() * COUNTS + b.objectCount()) * COUNTS + c.objectCount()]
                | bit(FIRST_LAYOUT_RULE, Relations.ofPositions(a.slots(), b.slots(), c.slots()));
        for (Channel channel : Channel.ALL) {
            rules |= bit(
                    10 * channel.index(),
                    Relations.ofValues(channel, a.values(channel), b.values(channel), c.values(channel)));
        }
        return new RuleSet(rules);
    }

    private static long bit(int firstRule, Optional<Relation> relation) {
        return relation.isPresent() ? 1L << (firstRule + relation.get().index()) : 0;
    }
}
