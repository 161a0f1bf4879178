package org.ravenstream.puzzles.rules;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apiguardian.api.API;

/** A set of rules; bit i stands for rule i. */
@API(status = API.Status.STABLE)
public record RuleSet(long bits) {
    public static final RuleSet NONE = new RuleSet(0);
    public static final RuleSet ALL = NONE.complement();
    public static final RuleSet DEFAULT_HELD_OUT = ofIds(List.of(1, 16, 20, 34, 37));

    public RuleSet {
        if (bits >>> Rule.COUNT != 0) {
            throw new IllegalArgumentException("bits beyond the 40 rules: " + Long.toHexString(bits));
        }
    }

    public static RuleSet of(Collection<Rule> rules) {
        return new RuleSet(rules.stream().mapToLong(rule -> 1L << rule.id()).reduce(0, (a, b) -> a | b));
    }

    public static RuleSet ofIds(Collection<Integer> ids) {
        return of(ids.stream().map(Rule::new).toList());
    }

    /** Reads ids, ranges such as 0-6, names of families or attributes, {@code all} or {@code none}, separated by commas. */
    public static RuleSet parse(String text) {
        return RuleNames.parse(text);
    }

    public boolean contains(Rule rule) {
        return (bits >>> rule.id() & 1) != 0;
    }

    public boolean isEmpty() {
        return bits == 0;
    }

    public int size() {
        return Long.bitCount(bits);
    }

    public RuleSet and(RuleSet other) {
        return new RuleSet(bits & other.bits);
    }

    public RuleSet or(RuleSet other) {
        return new RuleSet(bits | other.bits);
    }

    public RuleSet complement() {
        return new RuleSet(~bits & ((1L << Rule.COUNT) - 1));
    }

    /** The rule at a place in {@link #rules}. */
    public Rule get(int place) {
        long rest = bits;
        for (int skipped = 0; skipped < place; skipped++) {
            rest &= rest - 1;
        }
        return Rule.ALL.get(Long.numberOfTrailingZeros(rest));
    }

    public List<Rule> rules() {
        List<Rule> rules = new ArrayList<>(size());
        for (long rest = bits; rest != 0; rest &= rest - 1) {
            rules.add(Rule.ALL.get(Long.numberOfTrailingZeros(rest)));
        }
        return rules;
    }

    public List<Integer> ids() {
        return Lists.transform(rules(), Rule::id);
    }

    /** The form that {@link #parse} reads. */
    @Override
    public String toString() {
        return isEmpty() ? "none" : ids().stream().map(String::valueOf).collect(joining(","));
    }
}
