package org.ravenstream.cli.commands;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.wire.AvroSerde;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.view.EventJson;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tail",
        description = "Print a topic's records from its start, as lines of JSON.",
        footer = "%nExample: raven tail runs --follow")
public final class TailCommand extends TerminalCommand {
    @Parameters(paramLabel = "TOPIC", description = "A topic's name, with or without the prefix.")
    String name = "";

    @Option(names = "--follow", description = "Go on printing records as they arrive.")
    boolean follow;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        options.requireRuns();
        try (Workspace workspace = options.open(terminal);
                LogReader reader = workspace.log().viewer()) {
            Topic<?> topic = find(workspace.log());
            AvroSerde<?> serde = workspace.log().codecs().of(topic);
            reader.onRecord(topic, record -> {
                terminal.json(describe(record, serde));
                if (terminal.isOutputClosed()) {
                    throw new CancellationException();
                }
            });
            reader.catchUp();
            while (follow) {
                reader.poll(Duration.ofSeconds(1));
            }
        } catch (CancellationException outputClosed) {
            // Its reader has seen enough.
        }
    }

    private Topic<?> find(EventLog log) {
        Datasets datasets = Datasets.read(log);
        List<Topic<?>> topics = new ArrayList<>(Topics.ALL);
        datasets.requests().keySet().stream()
                .filter(dataset -> datasets.seal(dataset, Split.TRAIN).isPresent())
                .forEach(dataset -> topics.add(
                        datasets.spec(dataset, MatrixSpec.class).isPresent()
                                ? Topics.matrices(dataset)
                                : Topics.puzzles(dataset)));
        return topics.stream()
                .filter(topic ->
                        topic.name().equals(name) || log.codecs().nameOf(topic).equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("there is no topic of events called '" + name + "'; "
                        + Suggestions.cure(
                                name, topics.stream().map(Topic::name).toList())));
    }

    private static Map<String, Object> describe(LogRecord record, AvroSerde<?> serde) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("partition", record.place().partition().number());
        line.put("offset", record.place().offset());
        line.put("time", record.time().toString());
        line.put("key", EventJson.of(record.key()));
        byte[] value = record.value();
        try {
            line.put("value", EventJson.of(value == null ? null : serde.decode(value)));
        } catch (IllegalArgumentException e) {
            line.put("error", Reasons.of(e));
        }
        return line;
    }
}
