package org.ravenstream.evaluators.api;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.runs.shards.ShardContent;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.ShardHeader;

/** One job's matrices, with the run, checkpoint and dataset that they belong to. */
public record Shard(
        ShardHeader header,
        Task task,
        Dataset dataset,
        @API(status = API.Status.INTERNAL) ShardContent content) {

    @API(status = API.Status.INTERNAL)
    public Shard {}

    /** Generated matrices, or puzzles with the model's last panel in place. A puzzle's answers are adjacent. */
    public List<Matrix> matrices() {
        return content.matrices();
    }

    /** For completions, the rule of each matrix's puzzle; otherwise empty. */
    public List<Rule> puzzleRules() {
        return content.puzzleRules();
    }

    /** The number of answers to each puzzle; 1 for generated matrices. */
    public int particles() {
        return content.particles();
    }
}
