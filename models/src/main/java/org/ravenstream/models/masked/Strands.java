package org.ravenstream.models.masked;

import org.ravenstream.models.family.Attributes;
import org.ravenstream.puzzles.matrix.Matrix;

/** A strand as three sets, one for each panel. Their members are slots, or the values of a channel. */
final class Strands {
    private static final int SIZES = Matrix.SLOTS + 1;

    // A set's value is its one member, or one of these.
    private static final int SEVERAL = Attributes.MEMBERS;
    private static final int NONE = SEVERAL + 1;
    private static final int VALUES = NONE + 1;

    private Strands() {}

    /** The facts of a strand's three sets: each one's value and size, alone and as a triple, and their overlap. */
    static Facts describe(int strand, int[] sets) {
        Facts facts = new Facts();
        facts.narrow().add(strand, Tokeniser.STRANDS);
        int[] sizes = new int[Row.PANELS];
        int triple = 0;
        for (int panel = 0; panel < Row.PANELS; panel++) {
            sizes[panel] = Integer.bitCount(sets[panel]);
            boolean single = sizes[panel] == 1 && strand != Tokeniser.SLOT_STRAND;
            int value = sizes[panel] == 0 ? NONE : single ? Integer.numberOfTrailingZeros(sets[panel]) : SEVERAL;
            facts.narrow().add(value, VALUES);
            triple = triple * VALUES + value;
        }
        facts.wide().add(triple, VALUES * VALUES * VALUES);
        describeSizes(strand, sizes, facts);
        Overlap.describe(strand, sets, facts);
        return facts;
    }

    static void describeSizes(int strand, int[] sizes, Facts facts) {
        int triple = strand == Tokeniser.SLOT_STRAND ? 1 : 0;
        for (int size : sizes) {
            facts.narrow().add(size, SIZES);
            triple = triple * SIZES + size;
        }
        facts.wide().add(triple, 2 * SIZES * SIZES * SIZES);
    }
}
