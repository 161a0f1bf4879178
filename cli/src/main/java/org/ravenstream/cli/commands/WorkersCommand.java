package org.ravenstream.cli.commands;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.state.Workers;
import org.ravenstream.schemas.Topics;
import picocli.CommandLine.Command;

@Command(name = "workers", description = "List the live workers.", footer = "%nExample: raven workers --json")
public final class WorkersCommand extends ListingCommand<WorkersCommand.Listed> {
    record Listed(String role, String host, long process, String device, String work, String id) {}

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
    List<Listed> list(EventLog log) {
        Workers workers = new Workers();
        try (LogReader reader = log.viewer()) {
            reader.onTimed(Topics.WORKERS, workers::apply);
            reader.catchUp();
        }
        return workers.beating(Instant.now())
                .map(beat -> new Listed(
                        beat.getRole(),
                        beat.getHost(),
                        beat.getProcess(),
                        beat.getDevice(),
                        beat.getWork(),
                        beat.getWorker()))
                .sorted(Comparator.comparing(Listed::id))
                .toList();
    }
}
