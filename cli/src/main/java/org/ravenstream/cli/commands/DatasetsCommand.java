package org.ravenstream.cli.commands;

import java.util.List;
import java.util.function.ToIntFunction;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.SplitSeal;
import picocli.CommandLine.Command;

@Command(
        name = "datasets",
        description = "List the datasets, and the runs that use each.",
        footer = "%nExample: raven datasets --json")
public final class DatasetsCommand extends ListingCommand<DatasetsCommand.Listed> {
    /** Only an imported dataset has a name. A split counts as 0 until it is sealed. */
    record Listed(String id, String name, String puzzles, int train, int validation, int test, List<String> runs) {}

    DatasetsCommand() {
        super(
                "There are no datasets yet. Start a run with raven demo, or use raven import --dataset.",
                "id",
                "name",
                "puzzles",
                "train",
                "validation",
                "test",
                "runs");
    }

    @Override
    List<Listed> list(KafkaLog log) {
        try (LiveLog live = new LiveLog(log)) {
            return live.state().datasets().requests().values().stream()
                    .map(request -> describe(request, live))
                    .toList();
        }
    }

    private static Listed describe(DatasetEvent request, LiveLog live) {
        String id = request.getDataset();
        Datasets datasets = live.state().datasets();
        ToIntFunction<Split> size =
                split -> datasets.seal(id, split).map(SplitSeal::getCount).orElse(0);
        return new Listed(
                id,
                request.getImported() == null ? "" : request.getImported().getName(),
                datasets.spec(id).orElseThrow().domain().label(),
                size.applyAsInt(Split.TRAIN),
                size.applyAsInt(Split.VALIDATION),
                size.applyAsInt(Split.TEST),
                live.namesOfRunsOn(id));
    }
}
