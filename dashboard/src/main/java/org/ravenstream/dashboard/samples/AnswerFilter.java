package org.ravenstream.dashboard.samples;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.ravenstream.schemas.events.Answer;

/**
 * Which answers a user wants to see.
 *
 * @param group a configuration or regime
 * @param position where in the answer's string of codes the code must stand; anywhere if empty
 */
public record AnswerFilter(
        Optional<String> rule,
        Optional<String> group,
        Optional<Correctness> verdict,
        Optional<Integer> code,
        Optional<Integer> position)
        implements Predicate<Answer> {
    /** Whether the model picked the right candidate. */
    public enum Correctness {
        RIGHT,
        WRONG
    }

    @Override
    public boolean test(Answer answer) {
        Correctness own = answer.getChoice() == answer.getTarget() ? Correctness.RIGHT : Correctness.WRONG;
        List<Integer> codes = position.map(
                        place -> answer.getCodes().stream().skip(place).limit(1).toList())
                .orElse(answer.getCodes());
        return rule.map(answer.getRules()::contains).orElse(true)
                && group.map(answer.getGroup()::equals).orElse(true)
                && verdict.map(own::equals).orElse(true)
                && code.map(codes::contains).orElse(true);
    }
}
