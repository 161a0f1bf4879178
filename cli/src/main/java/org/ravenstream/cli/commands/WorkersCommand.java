package org.ravenstream.cli.commands;

import java.time.Instant;
import java.util.List;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.WorkerListing;
import org.ravenstream.schemas.Topics;
import picocli.CommandLine.Command;

@Command(name = "workers", description = "List the live workers.", footer = "%nExample: raven workers --json")
public final class WorkersCommand extends ListingCommand<WorkerListing> {
    WorkersCommand() {
        super(
                "No worker is alive. Start them with raven up or raven serve.",
                "role",
                "host",
                "process",
                "device",
                "work");
    }

    @Override
    List<WorkerListing> list(KafkaLog log) {
        Workers workers = new Workers();
        try (LogReader reader = log.viewer()) {
            reader.onTimed(Topics.WORKERS, workers::apply);
            reader.catchUp();
        }
        return WorkerListing.of(workers, Instant.now());
    }
}
