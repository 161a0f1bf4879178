package org.ravenstream.examples.evaluator;

import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/** How full a model's panels are. Real ones are never empty. */
public final class ObjectCounts implements Evaluator {
    @Override
    public String name() {
        return "object-counts";
    }

    @Override
    public void score(Shard shard, Tally tally) {
        for (Matrix matrix : shard.matrices()) {
            int objects = PanelSets.of(matrix, Matrix.LAST_PANEL).objectCount();
            tally.add(Metric.named("empty-last-panel"), Share.of(objects == 0 ? 1 : 0, 1));
            // Nine slots are counted, but the matrix is one trial.
            tally.add(Metric.named("occupied-slots"), new Share(objects, Matrix.SLOTS, 1));
            tally.addNumber(Metric.named("objects"), objects);
        }
    }
}
