package org.ravenstream.models.family;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/** A panel as four sets: its occupied slots, and then its shapes, sizes and colours. Sets are bit masks. */
public final class Attributes {
    public static final int COUNT = 4;
    public static final int LAYOUT = 0;

    /** No attribute has more values than this. */
    public static final int MEMBERS = 10;

    /** A count of members runs from 0 to 10. */
    public static final int SIZES = MEMBERS + 1;

    private Attributes() {}

    /** How many values an attribute has. */
    public static int universe(int attribute) {
        return attribute == LAYOUT
                ? Matrix.SLOTS
                : Channel.ALL.get(attribute - 1).valueCount();
    }

    /** The set of all an attribute's values. */
    public static int everything(int attribute) {
        return (1 << universe(attribute)) - 1;
    }

    /** So many members of a set, chosen uniformly. */
    public static int subset(int set, int size, RandomGenerator random) {
        int chosen = 0;
        for (int rest = set; Integer.bitCount(chosen) < size; rest &= rest - 1) {
            if (random.nextInt(Integer.bitCount(rest)) < size - Integer.bitCount(chosen)) {
                chosen |= Integer.lowestOneBit(rest);
            }
        }
        return chosen;
    }

    /** A matrix's sets, as (panel, attribute). */
    public static int[] setsOf(Matrix matrix) {
        int[] all = new int[Matrix.PANELS * COUNT];
        for (int panel = 0; panel < Matrix.PANELS; panel++) {
            PanelSets sets = PanelSets.of(matrix, panel);
            int[] own = {sets.slots(), sets.shapes(), sets.sizes(), sets.colours()};
            System.arraycopy(own, 0, all, panel * COUNT, COUNT);
        }
        return all;
    }

    /** A matrix that has these sets, with each panel's objects arranged at random. */
    public static Matrix arrange(int[] sets, RandomGenerator random) {
        List<PanelSets> panels = new ArrayList<>();
        for (int at = 0; at < sets.length; at += COUNT) {
            panels.add(new PanelSets(sets[at], sets[at + 1], sets[at + 2], sets[at + 3]));
        }
        return PanelSets.arrange(panels, random);
    }
}
