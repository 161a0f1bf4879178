package org.ravenstream.evaluators.api;

import org.apiguardian.api.API;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.schemas.events.Answers;

/** An evaluator of answers to eight-choice puzzles. It is given no matrices, so {@link #prepare} and {@link #summarise} are never called. */
public interface AnswerEvaluator extends Evaluator {
    /** Counts one shard, under the same terms as {@link Evaluator#score}. */
    void scoreAnswers(Answers shard, Tally tally);

    /** Adds figures that are not sums over shards, each time that a checkpoint's sums change. */
    default void summariseAnswers(Summary summary) {}

    @Override
    @API(status = API.Status.INTERNAL)
    default Domain domain() {
        return Domain.CHOICES;
    }

    @Override
    @API(status = API.Status.INTERNAL)
    default void score(Shard shard, Tally tally) {}
}
