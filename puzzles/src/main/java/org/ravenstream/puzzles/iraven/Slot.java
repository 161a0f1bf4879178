package org.ravenstream.puzzles.iraven;

/** A place for a shape: its centre and its side, as fractions of the panel. */
public record Slot(double row, double column, double side) {}
