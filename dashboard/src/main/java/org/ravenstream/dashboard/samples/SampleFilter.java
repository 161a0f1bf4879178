package org.ravenstream.dashboard.samples;

import java.util.Optional;
import java.util.function.Predicate;
import org.ravenstream.puzzles.rules.Rule;

/** Which samples a user wants to see. */
public record SampleFilter(Optional<Rule> rule, Optional<Sample.Grade> grade, Optional<Sample.Copy> copy)
        implements Predicate<Sample> {
    @Override
    public boolean test(Sample sample) {
        // A consistent matrix is asked for by the rule that makes it so.
        boolean byShared =
                grade.equals(Optional.of(Sample.Grade.C3)) && sample.puzzle().isEmpty();
        return rule.map(wanted -> byShared ? sample.verdict().shared().contains(wanted) : sample.concerns(wanted))
                        .orElse(true)
                && grade.map(wanted -> wanted == sample.grade()).orElse(true)
                && copy.map(wanted -> wanted == sample.copy()).orElse(true);
    }
}
