package org.ravenstream.dashboard.samples;

import java.util.Optional;
import java.util.function.Predicate;

/** Which samples a user wants to see. Their grade is that by the chosen rules, as in the figures of those rules. */
public record SampleFilter(RuleChoice rules, Optional<Sample.Grade> grade, Optional<Sample.Copy> copy)
        implements Predicate<Sample> {
    @Override
    public boolean test(Sample sample) {
        return (sample.puzzle().isPresent() ? admitsCompletion(sample) : admitsMatrix(sample))
                && copy.map(sample.copy()::includes).orElse(true);
    }

    private boolean admitsMatrix(Sample sample) {
        Sample.Grade own = sample.levelBy(rules.rules());
        return grade.map(wanted -> wanted == own).orElse(rules.isAny() || own != Sample.Grade.INVALID);
    }

    private boolean admitsCompletion(Sample sample) {
        return rules.rules().contains(sample.puzzle().orElseThrow().rule())
                && grade.map(wanted -> wanted == sample.gradeBy(rules.rules())
                                || wanted == sample.levelBy(RuleChoice.ANY.rules()))
                        .orElse(true);
    }
}
