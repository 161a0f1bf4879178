package org.ravenstream.models.setmodel;

import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.puzzles.matrix.Matrix;

/** A matrix as the set model sees it: each panel's {@link Attributes}. The empty set stands for an unknown one. */
final class Tokens {
    static final int PANELS_PER_ROW = 3;
    static final int UNKNOWN = 0;

    private final int[] sets;

    private Tokens(int[] sets) {
        this.sets = sets;
    }

    static Tokens blank() {
        return new Tokens(new int[Matrix.PANELS * Attributes.COUNT]);
    }

    /** The tokens of a well-formed matrix. Those of an empty panel are unknown. */
    static Tokens of(Matrix matrix) {
        return new Tokens(Attributes.setsOf(matrix));
    }

    int get(int row, int panel, int attribute) {
        return sets[(row * PANELS_PER_ROW + panel) * Attributes.COUNT + attribute];
    }

    int size(int row, int panel, int attribute) {
        return Integer.bitCount(get(row, panel, attribute));
    }

    void set(int row, int panel, int attribute, int set) {
        sets[(row * PANELS_PER_ROW + panel) * Attributes.COUNT + attribute] = set;
    }

    Matrix arrange(RandomGenerator random) {
        return Attributes.arrange(sets, random);
    }
}
