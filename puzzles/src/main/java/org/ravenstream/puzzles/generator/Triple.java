package org.ravenstream.puzzles.generator;

/** One attribute across a row's three panels: three bit sets, or three counts. */
record Triple(int first, int second, int third) {
    int get(int panel) {
        return panel == 0 ? first : panel == 1 ? second : third;
    }

    Triple withThird(int value) {
        return new Triple(first, second, value);
    }

    /** The sizes of the three sets. */
    Triple sizes() {
        return new Triple(Integer.bitCount(first), Integer.bitCount(second), Integer.bitCount(third));
    }

    Triple max(Triple other) {
        return new Triple(Math.max(first, other.first), Math.max(second, other.second), Math.max(third, other.third));
    }

    boolean isAtMost(Triple limit) {
        return first <= limit.first && second <= limit.second && third <= limit.third;
    }
}
