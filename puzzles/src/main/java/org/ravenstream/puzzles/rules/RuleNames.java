package org.ravenstream.puzzles.rules;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/** The ways to write some rules: ids, ranges of ids, and the names of families and attributes. */
final class RuleNames {
    private static final Pattern IDS = Pattern.compile("(-?\\d{1,9})(?:-(\\d{1,9}))?");

    private RuleNames() {}

    static RuleSet parse(String text) {
        return Stream.of(text.strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*|\\s+"))
                .map(part -> parsePart(part, text))
                .reduce(RuleSet.NONE, RuleSet::or);
    }

    private static RuleSet parsePart(String part, String text) {
        Matcher ids = IDS.matcher(part);
        if (ids.matches()) {
            Rule first = new Rule(Integer.parseInt(ids.group(1)));
            Rule last = ids.group(2) == null ? first : new Rule(Integer.parseInt(ids.group(2)));
            if (first.id() <= last.id()) {
                return RuleSet.of(Rule.ALL.subList(first.id(), last.id() + 1));
            }
        }
        RuleSet named = named().get(part);
        if (named == null) {
            throw new InvalidInputException("'" + text + "' is not a list of rules; give ids like 1,16,20, ranges like"
                    + " 0-6, or any of " + String.join(", ", named().keySet()));
        }
        return named;
    }

    private static Map<String, RuleSet> named() {
        Map<String, RuleSet> named = new LinkedHashMap<>();
        Stream.of(RuleFamily.values()).forEach(family -> named.put(family.label(), family.rules()));
        Rule.ALL.forEach(rule -> named.merge(rule.attribute().label(), new RuleSet(1L << rule.id()), RuleSet::or));
        named.put("all", RuleSet.ALL);
        named.put("none", RuleSet.NONE);
        return named;
    }
}
