package org.ravenstream.puzzles;

import java.util.Collection;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a user probably meant. */
public final class Suggestions {
    private static final LevenshteinDistance WITHIN_THREE_EDITS = new LevenshteinDistance(3);

    private Suggestions() {}

    public static boolean isNear(String unknown, String name) {
        return WITHIN_THREE_EDITS.apply(unknown, name) >= 0;
    }

    /** The cure for an unknown name: a near miss if there is one, and otherwise every known name. */
    public static String cure(String unknown, Collection<String> known) {
        return known.stream()
                .filter(name -> isNear(unknown, name))
                .min(Comparator.comparing(name -> WITHIN_THREE_EDITS.apply(unknown, name)))
                .map(name -> "did you mean " + name + "?")
                .orElseGet(() -> "use one of " + String.join(", ", known));
    }
}
