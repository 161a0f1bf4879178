package org.ravenstream.puzzles.iraven;

import java.util.List;

/** What an I-RAVEN rule can be about. */
public enum Trait {
    /** Number and position together, which only a constant rule has. */
    LAYOUT,
    NUMBER,
    POSITION,
    TYPE,
    SIZE,
    COLOUR;

    /** Those that each shape has by itself. */
    public static final List<Trait> OF_SHAPES = List.of(TYPE, SIZE, COLOUR);
}
