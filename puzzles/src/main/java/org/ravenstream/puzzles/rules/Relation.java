package org.ravenstream.puzzles.rules;

import java.util.List;

/** How a row's third panel follows from its first two. */
public enum Relation {
    CONSTANT(0, "constant"),
    MINUS_TWO(1, "progression-2"),
    MINUS_ONE(2, "progression-1"),
    PLUS_ONE(3, "progression+1"),
    PLUS_TWO(4, "progression+2"),
    SUM(5, "arithmetic+"),
    DIFFERENCE(6, "arithmetic-"),
    XOR(7, "xor"),
    OR(8, "or"),
    AND(9, "and");

    public static final List<Relation> ALL = List.of(values());
    public static final List<Relation> LOGIC = List.of(XOR, OR, AND);

    private final int index;
    private final String label;

    Relation(int index, String label) {
        this.index = index;
        this.label = label;
    }

    public int index() {
        return index;
    }

    public String label() {
        return label;
    }

    public boolean isLogic() {
        return index >= XOR.index;
    }

    /** Applies a logic relation to two bit sets. */
    public int combine(int a, int b) {
        return switch (this) {
            case XOR -> a ^ b;
            case OR -> a | b;
            case AND -> a & b;
            default -> throw new IllegalStateException(this + " does not combine sets");
        };
    }
}
