package org.ravenstream.exchange.importing;

import java.util.List;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.SplitWriter;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;

/** A user's own training split, on its way into the log. */
public final class SuppliedSplit {
    private SuppliedSplit() {}

    /** Writes the matrices that a dataset names as its training split, unless the log has them. */
    public static void put(EventLog log, LiveLog live, MatrixSpec dataset, List<Matrix> matrices) {
        DatasetEvent request = DatasetRequests.of(dataset);
        String id = request.getDataset();
        if (live.state().datasets().awaitingPurge().containsKey(id)) {
            throw new IllegalStateException(
                    "this training set is still being deleted; let raven up run for a moment, then try again");
        }
        if (live.state().datasets().seal(id, Split.TRAIN).isEmpty()) {
            log.publish(Topics.DATASETS, request);
            SplitWriter writer = new SplitWriter(log, id, Split.TRAIN);
            matrices.forEach(matrix -> writer.add(matrix, ruleOf(matrix)));
            live.readThrough(writer.seal());
        }
    }

    /** The first rule that holds in all three rows, or -1. */
    public static int ruleOf(Matrix matrix) {
        return Checker.check(matrix).shared().ids().stream().findFirst().orElse(-1);
    }
}
