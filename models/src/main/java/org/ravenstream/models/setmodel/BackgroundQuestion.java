package org.ravenstream.models.setmodel;

import static org.ravenstream.models.setmodel.BackgroundRole.BOUNDS;

import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.models.tensor.Array;

/** One token that the background network is asked for. It is told of the token's own row only, and nothing later. */
record BackgroundQuestion(Tokens tokens, int row, int panel, BackgroundRole role) {
    /** A set is described by its only member, or else by its size. */
    private static final int DESCRIPTIONS = Attributes.SIZES + Attributes.MEMBERS;

    private static final int FIRST_AT = BackgroundRole.ALL.size() * Tokens.PANELS_PER_ROW;
    private static final int SECOND_AT = FIRST_AT + DESCRIPTIONS;
    private static final int OVERLAP_AT = SECOND_AT + DESCRIPTIONS;
    private static final int BOUNDS_AT = OVERLAP_AT + Attributes.SIZES;
    private static final int FACT_BITS = 7;

    static final int FACTS_TOLD = 7;

    /** How many different facts there are to tell. */
    static final int FACTS = BOUNDS_AT + 3 * BOUNDS;

    /** The logarithm of the number of sets that can answer, as (situation, class). */
    static Array logAnswerCounts() {
        int classes = SetClass.ALL.size();
        return Array.tabulate(List.of(BackgroundRole.ALL.size() * Attributes.SIZES * BOUNDS, classes), at -> {
            int situation = at / classes;
            BackgroundRole role = BackgroundRole.ALL.get(situation / BOUNDS / Attributes.SIZES);
            SetClass kind = SetClass.ALL.get(at % classes);
            int count = kind.count(Attributes.universe(role.attribute()), situation / BOUNDS % Attributes.SIZES);
            return count > 0 && role.allows(kind.size(), situation % BOUNDS) ? Math.log(count) : Experts.IMPOSSIBLE;
        });
    }

    boolean isAnswered() {
        return tokens.get(row, panel, role.attribute()) != Tokens.UNKNOWN;
    }

    int classOfAnswer() {
        return SetClass.indexOf(tokens.get(row, panel, role.attribute()), earlier(0));
    }

    void answer(SetClass kind, RandomGenerator random) {
        tokens.set(
                row, panel, role.attribute(), kind.draw(Attributes.everything(role.attribute()), earlier(0), random));
    }

    /** All that the network is told, as one number. */
    long facts() {
        int first = earlier(0);
        int second = earlier(1);
        long facts = (long) role.index() * Tokens.PANELS_PER_ROW + panel;
        facts = (facts << FACT_BITS) | (FIRST_AT + describe(first));
        facts = (facts << FACT_BITS) | (SECOND_AT + describe(second));
        facts = (facts << FACT_BITS) | (OVERLAP_AT + Integer.bitCount(first & second));
        facts = (facts << FACT_BITS) | (BOUNDS_AT + role.bound(tokens, row, panel));
        facts = (facts << FACT_BITS) | (BOUNDS_AT + BOUNDS + (panel > 0 ? role.bound(tokens, row, 0) : 0));
        return (facts << FACT_BITS) | (BOUNDS_AT + 2 * BOUNDS + (panel > 1 ? role.bound(tokens, row, 1) : 0));
    }

    static int fact(long facts, int index) {
        return (int) (facts >>> (FACT_BITS * index)) & ((1 << FACT_BITS) - 1);
    }

    /** The role, the size of the first set and the bound, which decide how many sets of each class can answer. */
    int situation() {
        return (role.index() * Attributes.SIZES + Integer.bitCount(earlier(0))) * BOUNDS
                + role.bound(tokens, row, panel);
    }

    private int earlier(int other) {
        return other < panel ? tokens.get(row, other, role.attribute()) : Tokens.UNKNOWN;
    }

    private static int describe(int set) {
        return Integer.bitCount(set) == 1
                ? Attributes.SIZES + Integer.numberOfTrailingZeros(set)
                : Integer.bitCount(set);
    }
}
