package org.ravenstream.models.setmodel;

import org.ravenstream.models.tensor.Array;

/** Collects what the network is told about each state: one attribute of one row, with some panels known. */
final class StateInputs {
    static final int PAIRS = 3;
    /** A token's class is its scalar, "several" or "unknown". */
    static final int CLASSES = Tokens.MEMBERS + 2;

    /** Members, the scalar as one-hot, the size, and a flag for unknown. */
    private static final int TOKEN_FEATURES = 2 * Tokens.MEMBERS + 2;

    static final int FEATURES = Tokens.PANELS_PER_ROW * TOKEN_FEATURES + PAIRS;

    private static final int[][] PANEL_PAIRS = {{0, 1}, {0, 2}, {1, 2}};

    private final int groups;
    private final int statesPerAttribute;
    private final float[] features;
    private final float[] pairs;
    private int added;

    /** States are added in the order group, attribute, state. */
    StateInputs(int groups, int statesPerAttribute) {
        this.groups = groups;
        this.statesPerAttribute = statesPerAttribute;
        features = new float[groups * Tokens.ATTRIBUTES * statesPerAttribute * FEATURES];
        pairs = new float[groups * Tokens.ATTRIBUTES * statesPerAttribute * PAIRS];
    }

    void add(Tokens tokens, int row, int attribute, int known) {
        int at = added * FEATURES;
        for (int panel = 0; panel < Tokens.PANELS_PER_ROW; panel++) {
            describe(attribute, tokens.getIfKnown(row, panel, attribute, known), at + panel * TOKEN_FEATURES);
        }
        for (int pair = 0; pair < PAIRS; pair++) {
            int first = tokens.getIfKnown(row, PANEL_PAIRS[pair][0], attribute, known);
            int second = tokens.getIfKnown(row, PANEL_PAIRS[pair][1], attribute, known);
            features[at + FEATURES - PAIRS + pair] = Integer.bitCount(first & second) / 2f;
            pairs[added * PAIRS + pair] =
                    (pair * CLASSES + classOf(attribute, first)) * CLASSES + classOf(attribute, second);
        }
        added++;
    }

    /** (group, attribute, state, feature). */
    Array features() {
        return Array.of(features, groups, Tokens.ATTRIBUTES, statesPerAttribute, FEATURES);
    }

    /** (group, attribute, state, pair): rows of the table of class pairs. */
    Array pairs() {
        return Array.of(pairs, groups, Tokens.ATTRIBUTES, statesPerAttribute, PAIRS);
    }

    private void describe(int attribute, int set, int at) {
        if (set == Tokens.UNKNOWN) {
            features[at + TOKEN_FEATURES - 1] = 1;
            return;
        }
        int scalar = Tokens.scalar(attribute, set);
        if (scalar != Tokens.NO_SCALAR) {
            features[at + Tokens.MEMBERS + scalar] = 1;
        }
        if (scalar == Tokens.NO_SCALAR || attribute == Tokens.LAYOUT) {
            for (int member = 0; member < Tokens.MEMBERS; member++) {
                features[at + member] = set >> member & 1;
            }
        }
        features[at + 2 * Tokens.MEMBERS] = Integer.bitCount(set) / 5f;
    }

    private static int classOf(int attribute, int set) {
        if (set == Tokens.UNKNOWN) {
            return CLASSES - 1;
        }
        int scalar = Tokens.scalar(attribute, set);
        return scalar == Tokens.NO_SCALAR ? CLASSES - 2 : scalar;
    }
}
