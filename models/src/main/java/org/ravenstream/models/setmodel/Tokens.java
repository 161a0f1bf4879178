package org.ravenstream.models.setmodel;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/**
 * A matrix as the set model sees it: for each panel four sets, its occupied slots and then its shapes, sizes and
 * colours. Sets are bit masks, and the empty set stands for a token that is not known.
 */
final class Tokens {
    static final int ATTRIBUTES = 4;
    static final int LAYOUT = 0;
    static final int PANELS_PER_ROW = 3;
    static final int COUNT = Matrix.PANELS * ATTRIBUTES;
    /** No attribute has more values than this. */
    static final int MEMBERS = 10;
    /** A count of members runs from 0 to 10. */
    static final int SIZES = MEMBERS + 1;

    static final int UNKNOWN = 0;

    private final int[] sets = new int[COUNT];

    /** The tokens of a well-formed matrix. Those of an empty panel are unknown. */
    static Tokens of(Matrix matrix) {
        Tokens tokens = new Tokens();
        for (int panel = 0; panel < Matrix.PANELS; panel++) {
            PanelSets sets = PanelSets.of(matrix, panel);
            int[] values = {sets.slots(), sets.shapes(), sets.sizes(), sets.colours()};
            System.arraycopy(values, 0, tokens.sets, panel * ATTRIBUTES, ATTRIBUTES);
        }
        return tokens;
    }

    /** How many values an attribute has. */
    static int universe(int attribute) {
        return attribute == LAYOUT
                ? Matrix.SLOTS
                : Channel.ALL.get(attribute - 1).valueCount();
    }

    /** The set of all an attribute's values. */
    static int everything(int attribute) {
        return (1 << universe(attribute)) - 1;
    }

    /** So many members of a set, chosen uniformly. */
    static int subset(int set, int size, RandomGenerator random) {
        int chosen = 0;
        for (int rest = set; Integer.bitCount(chosen) < size; rest &= rest - 1) {
            if (random.nextInt(Integer.bitCount(rest)) < size - Integer.bitCount(chosen)) {
                chosen |= Integer.lowestOneBit(rest);
            }
        }
        return chosen;
    }

    int get(int row, int panel, int attribute) {
        return sets[(row * PANELS_PER_ROW + panel) * ATTRIBUTES + attribute];
    }

    int size(int row, int panel, int attribute) {
        return Integer.bitCount(get(row, panel, attribute));
    }

    void set(int row, int panel, int attribute, int set) {
        sets[(row * PANELS_PER_ROW + panel) * ATTRIBUTES + attribute] = set;
    }

    Matrix arrange(RandomGenerator random) {
        List<PanelSets> panels = new ArrayList<>();
        for (int at = 0; at < COUNT; at += ATTRIBUTES) {
            panels.add(new PanelSets(sets[at], sets[at + 1], sets[at + 2], sets[at + 3]));
        }
        return PanelSets.arrange(panels, random);
    }
}
