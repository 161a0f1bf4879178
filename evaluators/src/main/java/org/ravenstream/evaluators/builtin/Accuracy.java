package org.ravenstream.evaluators.builtin;

import org.ravenstream.evaluators.api.AnswerEvaluator;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Answers;

/** The share of right answers: in all, by configuration or regime, and by rule. A puzzle counts for each of its rules. */
public final class Accuracy implements AnswerEvaluator {
    @Override
    public String name() {
        return BuiltIn.ACCURACY_EVALUATOR;
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public void scoreAnswers(Answers shard, Tally tally) {
        Metric accuracy = BuiltIn.ACCURACY.with(BuiltIn.SPLIT, shard.getSplit());
        for (Answer answer : shard.getAnswers()) {
            Share right = Share.of(answer.getChoice() == answer.getTarget() ? 1 : 0, 1);
            tally.add(accuracy, right);
            tally.add(accuracy.with(BuiltIn.GROUP, answer.getGroup()), right);
            answer.getRules().stream().distinct().forEach(rule -> tally.add(accuracy.with(BuiltIn.RULE, rule), right));
        }
    }
}
