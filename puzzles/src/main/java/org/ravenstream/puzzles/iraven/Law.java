package org.ravenstream.puzzles.iraven;

/** How a trait goes along a row. */
public enum Law {
    CONSTANT,
    PROGRESSION,
    ARITHMETIC,
    DISTRIBUTE_THREE
}
