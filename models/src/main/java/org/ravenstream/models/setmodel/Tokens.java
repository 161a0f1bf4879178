package org.ravenstream.models.setmodel;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/**
 * A matrix as the set model sees it: for each panel four sets, its occupied slots and then its shapes, sizes and
 * colours. Sets are bit masks, and the empty set stands for a token that is not known yet.
 */
final class Tokens {
    static final int ATTRIBUTES = 4;
    static final int LAYOUT = 0;
    static final int PANELS_PER_ROW = 3;
    static final int COUNT = Matrix.PANELS * ATTRIBUTES;
    /** No attribute has more values than this. */
    static final int MEMBERS = 10;

    static final int UNKNOWN = 0;
    static final int NO_SCALAR = -1;

    private final int[] sets = new int[COUNT];

    /** The tokens of a well-formed matrix. Those of an empty panel are unknown. */
    static Tokens of(Matrix matrix) {
        return of(matrix, new int[] {0, 1, 2});
    }

    static Tokens of(Matrix matrix, int[] rowOrder) {
        Tokens tokens = new Tokens();
        for (int panel = 0; panel < Matrix.PANELS; panel++) {
            PanelSets sets = PanelSets.of(matrix, PANELS_PER_ROW * rowOrder[panel / 3] + panel % 3);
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

    /** A set as one number: the layout's size, or another attribute's only member. */
    static int scalar(int attribute, int set) {
        if (attribute == LAYOUT) {
            return Integer.bitCount(set);
        }
        return Integer.bitCount(set) == 1 ? Integer.numberOfTrailingZeros(set) : NO_SCALAR;
    }

    /** How many of a row's panels are known for {@code other} when {@code attribute} of {@code panel} is drawn. */
    static int panelsKnown(int other, int attribute, int panel) {
        return other < attribute ? panel + 1 : panel;
    }

    int get(int row, int panel, int attribute) {
        return sets[(row * PANELS_PER_ROW + panel) * ATTRIBUTES + attribute];
    }

    /** The token if its panel is among the row's first {@code known}, and otherwise unknown. */
    int getIfKnown(int row, int panel, int attribute, int known) {
        return panel < known ? get(row, panel, attribute) : UNKNOWN;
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
