package org.ravenstream.cli.commands;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunListing;
import picocli.CommandLine.Command;

@Command(name = "runs", description = "List the runs and where they stand.", footer = "%nExample: raven runs --json")
public final class RunsCommand extends ListingCommand<RunListing> {
    RunsCommand() {
        super(
                "There are no runs yet. Start one with raven demo.",
                "name",
                "model",
                "state",
                "step",
                "steps",
                "checkpoints",
                "detail");
    }

    @Override
    List<RunListing> list(KafkaLog log) {
        try (LiveLog live = new LiveLog(log)) {
            return live.views().stream().map(RunListing::of).toList();
        }
    }

    /** The lineage and the note go with the detail. */
    @Override
    String cell(RunListing run, String column, String usual) {
        RunListing.Origin origin = run.origin();
        return !column.equals("detail")
                ? usual
                : Stream.of(
                                usual,
                                origin == null ? "" : "forked from " + origin,
                                run.imported() ? "imported" : "",
                                run.note())
                        .filter(part -> !part.isEmpty())
                        .collect(joining("; "));
    }
}
