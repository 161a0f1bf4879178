package org.ravenstream.puzzles;

import java.util.Locale;

/** The kinds of puzzle. A dataset holds one kind, and a model learns from one. */
public enum Domain {
    /** GenRAVEN's matrices of attribute values, which a model generates and completes. */
    MATRICES,
    /** Eight context pictures and eight candidates, of which a model picks one. */
    CHOICES;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
