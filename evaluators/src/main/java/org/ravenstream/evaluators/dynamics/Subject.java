package org.ravenstream.evaluators.dynamics;

import java.util.Optional;
import org.ravenstream.eventlog.metrics.BuiltIn;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.schemas.Task;

/**
 * Which of a run's figures tell its story: those of its first recipes.
 *
 * @param trained the rules in its training split
 */
record Subject(String run, Optional<String> generating, Optional<String> completing, RuleSet trained) {
    Optional<String> recipeFor(Metric metric) {
        return BuiltIn.taskOf(metric) == Task.COMPLETE ? completing : generating;
    }
}
