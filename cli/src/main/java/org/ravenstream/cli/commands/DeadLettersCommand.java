package org.ravenstream.cli.commands;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.runs.view.EventJson;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DeadLetter;
import picocli.CommandLine.Command;

@Command(
        name = "dead-letters",
        description = "List the records that some consumer could not use.",
        footer = "%nExample: raven dead-letters --json")
public final class DeadLettersCommand extends ListingCommand<Object> {
    DeadLettersCommand() {
        super("There are no dead letters.", "topic", "partition", "offset", "consumer", "reason");
    }

    @Override
    List<Object> list(KafkaLog log) {
        // A consumer reports a record again each time that it restarts.
        Set<DeadLetter> letters = new LinkedHashSet<>();
        log.read(Topics.DEAD_LETTERS, letters::add);
        return letters.stream().map(EventJson::of).toList();
    }
}
