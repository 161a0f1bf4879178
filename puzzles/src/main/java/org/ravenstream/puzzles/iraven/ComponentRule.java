package org.ravenstream.puzzles.iraven;

import java.util.Locale;

/** A rule that one component follows in all three rows. */
public record ComponentRule(int component, Trait trait, Law law) {
    /** The trait and the law, such as {@code size distribute-three}. */
    public String label() {
        return (trait + " " + law).toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether each panel gets shapes of its own, rather than those of the one before. */
    boolean rebuildsShapes() {
        return trait == Trait.NUMBER || (trait == Trait.POSITION && law == Law.ARITHMETIC);
    }
}
