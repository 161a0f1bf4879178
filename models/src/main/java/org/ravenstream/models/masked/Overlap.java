package org.ravenstream.models.masked;

import org.ravenstream.models.family.Attributes;

/** How three sets overlap. A member's <i>pattern</i> has one bit for each set, which says whether it is in it. */
final class Overlap {
    static final int PATTERNS = 1 << Row.PANELS;

    private Overlap() {}

    /** The members of {@code everything} that have a pattern. Sets are bit masks. */
    static int members(int everything, int[] sets, int pattern) {
        int members = everything;
        for (int i = 0; i < sets.length; i++) {
            members &= (pattern >> i & 1) == 1 ? sets[i] : ~sets[i];
        }
        return members;
    }

    /** Adds how many members have each pattern, which patterns occur, and how many members are in some set. */
    static void describe(int strand, int[] sets, Facts facts) {
        int occurring = 0;
        for (int pattern = 0; pattern < PATTERNS; pattern++) {
            int count = Integer.bitCount(members(Attributes.everything(strand), sets, pattern));
            facts.narrow().add(count, Attributes.SIZES);
            occurring = occurring * 2 + Math.min(count, 1);
        }
        facts.wide().add(occurring, 1 << PATTERNS);
        facts.narrow().add(Integer.bitCount(sets[0] | sets[1] | sets[2]), Attributes.SIZES);
    }
}
