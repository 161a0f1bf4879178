package org.ravenstream.puzzles.rules;

import java.util.List;
import org.apiguardian.api.API;

/** The rules that each row of a matrix follows. */
@API(status = API.Status.STABLE)
public record Verdict(RuleSet first, RuleSet second, RuleSet third) {
    public List<RuleSet> rows() {
        return List.of(first, second, third);
    }

    /** The rules that hold in all three rows. */
    public RuleSet shared() {
        return first.and(second).and(third);
    }

    public boolean isC3() {
        return !shared().isEmpty();
    }

    /** Whether some rule holds in at least two rows. */
    public boolean isC23() {
        return !first.and(second).or(first.and(third)).or(second.and(third)).isEmpty();
    }
}
