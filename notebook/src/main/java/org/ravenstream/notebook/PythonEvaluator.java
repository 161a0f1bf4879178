package org.ravenstream.notebook;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;

/** A user's Python function as an evaluator. Its booleans become shares, and its numbers means. */
record PythonEvaluator(String name, int version, Pipe pipe) implements Evaluator {
    @Override
    public void score(Shard shard, Tally tally) {
        List<Matrix> matrices = shard.matrices();
        byte[] grids = new byte[matrices.size() * Matrix.CELLS];
        for (int place = 0; place < grids.length; place++) {
            int cell = place % Matrix.CELLS;
            grids[place - cell + Layout.GRID.offsetOf(cell)] =
                    matrices.get(place / Matrix.CELLS).cell(cell);
        }
        JsonNode reply = pipe.ask(Map.of("evaluator", name, "matrices", grids, "rules", ArrayCalls.rulesOf(matrices)));
        checkArgument(!reply.has("error"), "%s", reply.path("error").asText());
        reply.path("result").forEachEntry((figure, values) -> {
            Metric metric = Metric.named(figure);
            if (values.valueStream().allMatch(JsonNode::isBoolean)) {
                // The answers to one puzzle are one trial.
                long count = values.valueStream().filter(JsonNode::booleanValue).count();
                tally.add(
                        metric,
                        new Share(count, values.size(), Math.min(values.size(), matrices.size() / shard.particles())));
            } else {
                values.forEach(value -> tally.addNumber(metric, value.asDouble()));
            }
        });
    }
}
