package org.ravenstream.evaluators.streams;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.evaluators.api.AnswerEvaluator;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.runs.shards.JobKind;
import org.ravenstream.runs.shards.ProbeAccuracy;
import org.ravenstream.runs.shards.ShardTopic;
import org.ravenstream.schemas.events.Answers;

/**
 * A kind of job, and how to put one of its results before an evaluator.
 *
 * @param scoring throws if the event is misshapen
 */
record Source<V extends SpecificRecord>(JobKind<V> kind, Scoring<V> scoring) {
    private static final Source<Answers> ANSWERS =
            new Source<>(JobKind.ANSWER, (evaluator, answers, dataset, tally) -> {
                AnswerEvaluator own = (AnswerEvaluator) evaluator;
                own.scoreAnswers(answers, tally);
                tally.limitTrials(answers.getAnswers().size());
                return own::summariseAnswers;
            });
    private static final List<Source<?>> OF_MATRICES = List.of(
            ofMatrices(ShardTopic.SAMPLES),
            ofMatrices(ShardTopic.COMPLETIONS),
            new Source<>(JobKind.PROBE, (evaluator, probes, dataset, tally) -> {
                ProbeAccuracy.of(probes)
                        .forEach(accuracy -> evaluator.scoreProbe(accuracy, dataset.orElseThrow(), tally));
                return summary -> {};
            }));

    interface Scoring<V> {
        /** Counts an event, and returns what adds to its checkpoint's summary. Answers need no dataset. */
        Consumer<Summary> score(Evaluator evaluator, V event, Optional<Dataset> dataset, Sheet tally);
    }

    static List<Source<?>> of(Domain domain) {
        return switch (domain) {
            case MATRICES -> OF_MATRICES;
            case CHOICES -> List.of(ANSWERS);
        };
    }

    private static <V extends SpecificRecord> Source<V> ofMatrices(ShardTopic<V> shards) {
        return new Source<>(shards.kind(), (evaluator, event, dataset, tally) -> {
            Shard shard = new Shard(
                    shards.kind().header().apply(event),
                    shards.kind().task(),
                    dataset.orElseThrow(),
                    shards.unpack().apply(event));
            evaluator.score(shard, tally);
            tally.limitTrials(shard.matrices().size() / shard.content().particles());
            return summary -> evaluator.summarise(shard, summary);
        });
    }
}
