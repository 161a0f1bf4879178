package org.ravenstream.evaluators.dynamics;

import java.util.Optional;
import java.util.function.Function;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.rules.RuleSet;

/**
 * Which of a run's figures tell its story: those of its first recipes.
 *
 * @param trained the rules in its training split
 */
record StudiedRun(String id, Function<Metric, Optional<String>> firstRecipe, RuleSet trained) {
    Optional<String> recipeFor(Metric metric) {
        return firstRecipe.apply(metric);
    }
}
