package org.ravenstream.dashboard.samples;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleFamily;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.view.RunView;

/**
 * The rules that samples are judged by: one, or a group that figures are broken down by.
 *
 * @param key the label of those figures, whose value is {@code id}
 */
public record RuleChoice(String key, String id, String label, RuleSet rules) {
    public static final RuleChoice ANY = new RuleChoice("", "", "any", RuleSet.ALL);

    public static List<RuleChoice> all(RunView run) {
        return Streams.concat(
                        Stream.of(
                                ANY,
                                new RuleChoice(BuiltIn.RULES, "trained", "the trained rules", run.trained()),
                                new RuleChoice(BuiltIn.RULES, "held-out", "the held-out rules", run.heldOut())),
                        Stream.of(RuleFamily.values())
                                .map(family -> new RuleChoice(
                                        BuiltIn.FAMILY,
                                        family.label(),
                                        "the " + family.label() + " family",
                                        family.rules())),
                        Rule.ALL.stream()
                                .map(rule -> new RuleChoice(
                                        BuiltIn.RULE,
                                        String.valueOf(rule.id()),
                                        rule.label() + (run.heldOut().contains(rule) ? " (held out)" : ""),
                                        RuleSet.of(List.of(rule)))))
                .toList();
    }

    public static RuleChoice withId(String id, RunView run) {
        return all(run).stream()
                .filter(choice -> choice.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("there is no rule " + id + "; give an id from 0 to "
                        + (Rule.COUNT - 1) + ", a family, trained or held-out"));
    }

    public boolean isAny() {
        return key.isEmpty();
    }

    /** The part of a figure that is about these rules. */
    Metric narrow(Metric metric) {
        return isAny() ? metric : metric.with(key, id);
    }
}
