package org.ravenstream.cli.commands;

import java.util.List;
import org.ravenstream.eventlog.kafka.Cluster;
import org.ravenstream.eventlog.kafka.KafkaLog;
import picocli.CommandLine.Command;

@Command(name = "topics", description = "List the log's topics.", footer = "%nExample: raven topics")
public final class TopicsCommand extends ListingCommand<Cluster.TopicSummary> {
    TopicsCommand() {
        super("There is no log yet. Start one with raven demo.", "name", "partitions", "replicas", "written");
    }

    @Override
    List<Cluster.TopicSummary> list(KafkaLog log) {
        return log.cluster().describe();
    }
}
