package org.ravenstream.models.setmodel;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.tensor.Array;

/** One token that the background network is asked for. It is told of the token's own row only, and nothing later. */
record Question(Tokens tokens, int row, int panel, Role role) {
    /** A set is described by its only member, or else by its size. */
    private static final int DESCRIPTIONS = Tokens.SIZES + Tokens.MEMBERS;

    private static final int FIRST_AT = Role.ALL.size() * Tokens.PANELS_PER_ROW;
    private static final int SECOND_AT = FIRST_AT + DESCRIPTIONS;
    private static final int OVERLAP_AT = SECOND_AT + DESCRIPTIONS;
    private static final int BOUNDS_AT = OVERLAP_AT + Tokens.SIZES;
    private static final int FACTS_TOLD = 7;

    /** How many different facts there are to tell. */
    static final int FACTS = BOUNDS_AT + 3 * Role.BOUNDS;

    static final String FACTS_INPUT = "facts";
    static final String SITUATIONS_INPUT = "situations";

    /**
     * The facts that hold for each question, and its situation: the role, the size of the first set and the bound,
     * which together decide how many sets of each class it may be answered with.
     */
    static Map<String, Array> inputs(List<Question> questions) {
        float[] facts = new float[questions.size() * FACTS_TOLD];
        float[] situations = new float[questions.size()];
        for (int i = 0; i < situations.length; i++) {
            situations[i] = questions.get(i).tell(facts, i * FACTS_TOLD);
        }
        return Map.of(
                FACTS_INPUT, Array.of(facts, questions.size(), FACTS_TOLD),
                SITUATIONS_INPUT, Array.of(situations, questions.size()));
    }

    /** The logarithm of the number of sets that can answer, as (situation, class). */
    static Array logAnswerCounts() {
        int classes = SetClass.ALL.size();
        return Array.tabulate(List.of(Role.ALL.size() * Tokens.SIZES * Role.BOUNDS, classes), at -> {
            int situation = at / classes;
            Role role = Role.ALL.get(situation / Role.BOUNDS / Tokens.SIZES);
            SetClass kind = SetClass.ALL.get(at % classes);
            int count = kind.count(Tokens.universe(role.attribute()), situation / Role.BOUNDS % Tokens.SIZES);
            return count > 0 && role.allows(kind.size(), situation % Role.BOUNDS)
                    ? Math.log(count)
                    : Experts.IMPOSSIBLE;
        });
    }

    boolean isAnswered() {
        return tokens.get(row, panel, role.attribute()) != Tokens.UNKNOWN;
    }

    int classOfAnswer() {
        return SetClass.indexOf(tokens.get(row, panel, role.attribute()), earlier(0));
    }

    void answer(SetClass kind, RandomGenerator random) {
        tokens.set(row, panel, role.attribute(), kind.draw(Tokens.everything(role.attribute()), earlier(0), random));
    }

    private int tell(float[] facts, int at) {
        int first = earlier(0);
        int second = earlier(1);
        int bound = role.bound(tokens, row, panel);
        facts[at] = role.index() * Tokens.PANELS_PER_ROW + panel;
        facts[at + 1] = FIRST_AT + describe(first);
        facts[at + 2] = SECOND_AT + describe(second);
        facts[at + 3] = OVERLAP_AT + Integer.bitCount(first & second);
        facts[at + 4] = BOUNDS_AT + bound;
        facts[at + 5] = BOUNDS_AT + Role.BOUNDS + (panel > 0 ? role.bound(tokens, row, 0) : 0);
        facts[at + 6] = BOUNDS_AT + 2 * Role.BOUNDS + (panel > 1 ? role.bound(tokens, row, 1) : 0);
        return (role.index() * Tokens.SIZES + Integer.bitCount(first)) * Role.BOUNDS + bound;
    }

    private int earlier(int other) {
        return other < panel ? tokens.get(row, other, role.attribute()) : Tokens.UNKNOWN;
    }

    private static int describe(int set) {
        return Integer.bitCount(set) == 1 ? Tokens.SIZES + Integer.numberOfTrailingZeros(set) : Integer.bitCount(set);
    }
}
