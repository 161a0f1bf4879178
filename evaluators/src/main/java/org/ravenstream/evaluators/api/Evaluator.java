package org.ravenstream.evaluators.api;

import java.io.IOException;
import org.apache.avro.specific.SpecificRecord;
import org.apiguardian.api.API;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.Domain;

/**
 * Turns shards into figures. Write {@link #score}; the framework reads every shard from the start of the log, counts
 * each exactly once, sums the counts, and adds intervals and rolling means.
 */
public interface Evaluator {

    /** Names its consumer group and its figures: letters, digits and hyphens. */
    String name();

    /** Raise this when the meaning of a figure changes. A new version scores all history again. */
    default int version() {
        return 1;
    }

    /** The puzzles whose results it scores. For eight-choice ones, implement {@link AnswerEvaluator}. */
    @API(status = API.Status.INTERNAL)
    default Domain domain() {
        return Domain.MATRICES;
    }

    /** Counts one shard. It must be deterministic. If it throws, the shard becomes a dead letter; if it hangs, later ones wait. */
    void score(Shard shard, Tally tally);

    /** Counts a result that has no matrices, such as a probe's, under the same terms as {@link #score}. */
    @API(status = API.Status.INTERNAL)
    default void scoreOther(SpecificRecord result, Dataset dataset, Tally tally) {}

    /** Does slow work for a dataset, on a thread of its own. That dataset's shards wait until it returns. */
    default void prepare(Dataset dataset) throws IOException {}

    /** Drops what {@link #prepare} made, once its dataset is deleted. */
    @API(status = API.Status.INTERNAL)
    default void forget(String dataset) throws IOException {}

    /** Adds figures that are not sums over shards, each time that {@code latest} changes a checkpoint's sums. */
    default void summarise(Shard latest, Summary summary) {}
}
