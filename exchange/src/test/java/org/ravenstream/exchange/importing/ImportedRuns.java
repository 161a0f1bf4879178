package org.ravenstream.exchange.importing;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.view.ScalarCurve;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.twin.Rehearsal;

/** Imported runs on a log in memory. */
public final class ImportedRuns {
    private ImportedRuns() {}

    /** Requests a run whose id is its name. It takes no weights. */
    public static Importer start(Rehearsal rehearsal, String name) {
        rehearsal.log().publish(Topics.DATASETS, DatasetRequests.of(MatrixSpec.DEFAULT));
        rehearsal.publish(RunEvents.requested(
                name,
                RunRequest.newBuilder()
                        .setName(name)
                        .setModel("external")
                        .setDataset(DatasetRequests.idOf(MatrixSpec.DEFAULT))
                        .setSettings(Map.of())
                        .setCheckpointSteps(List.of(0L))
                        .setKeepResumeState(false)
                        .setOrders(List.of())
                        .setImported(true)
                        .build()));
        rehearsal.live().catchUp();
        return new Importer(
                rehearsal.log(),
                rehearsal.live(),
                () -> {
                    throw new AssertionError("the store is opened");
                },
                (ImportedRun) rehearsal.live().named(name));
    }

    static String text(List<LossFile.Point> points) {
        return String.join(
                " ",
                points.stream().map(point -> point.step() + "=" + point.value()).toList());
    }

    /** Such as {@code 1=0.5 2=NaN}. */
    public static String text(ScalarCurve curve) {
        return String.join(
                " ",
                IntStream.range(0, curve.size())
                        .mapToObj(
                                i -> curve.steps().get(i) + "=" + curve.values().get(i))
                        .toList());
    }
}
