package org.ravenstream.cli.commands;

import java.util.List;
import org.ravenstream.eventlog.Cluster;
import org.ravenstream.eventlog.EventLog;
import picocli.CommandLine.Command;

@Command(name = "topics", description = "List the log's topics.", footer = "%nExample: raven topics")
public final class TopicsCommand extends ListingCommand<Cluster.TopicSummary> {
    TopicsCommand() {
        super("There is no log yet. Start one with raven demo.", "name", "partitions", "replicas", "written");
    }

    @Override
    List<Cluster.TopicSummary> list(EventLog log) {
        return log.cluster().describe();
    }
}
