package org.ravenstream.puzzles.rules;

import java.util.Locale;

/** The groups of rules that reports use. */
public enum RuleFamily {
    CONSTANT,
    PROGRESSION,
    ARITHMETIC,
    LOGIC_ATTRIBUTE,
    LOGIC_POSITION;

    public RuleSet rules() {
        return RuleSet.of(
                Rule.ALL.stream().filter(rule -> rule.family() == this).toList());
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
