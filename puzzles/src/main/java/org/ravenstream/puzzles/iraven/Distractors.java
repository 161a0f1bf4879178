package org.ravenstream.puzzles.iraven;

import java.util.Locale;

/** How a puzzle's wrong candidates are made. */
public enum Distractors {
    /** I-RAVEN's way, in which each right value is as common among the candidates as a wrong one. */
    BISECTED,
    /** Bisected too, but a wrong value is drawn as a right one is, so the candidates alone tell nothing. */
    IMPARTIAL,
    /** The first RAVEN's way, in which the commonest values give the answer away. It shows that a control can fail. */
    ONE_CHANGE;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
