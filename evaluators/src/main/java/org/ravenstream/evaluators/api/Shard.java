package org.ravenstream.evaluators.api;

import java.util.List;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.eventlog.shards.ShardContent;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.ShardHeader;

/** One job's matrices, with the run, checkpoint and dataset that they belong to. */
public record Shard(ShardHeader header, Task task, Dataset dataset, ShardContent content) {

    public List<Matrix> matrices() {
        return content.matrices();
    }
}
