package org.ravenstream.lab.merge;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.embedded.broker.Segments;
import org.ravenstream.embedded.registry.StoredSchemas;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.lab.workspace.DataDirectory;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.StoredFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The events of a data directory, read from its broker's files. Like a viewer, it skips records that it cannot use. */
final class SourceLog {
    private static final Logger LOG = LoggerFactory.getLogger(SourceLog.class);

    /** A run, and the events that made it as a merge copies them. */
    record History(Run run, List<RunEvent> events) {}

    private final DataDirectory directory;
    private final Segments segments;
    private final Codecs codecs;

    SourceLog(DataDirectory directory, Function<Topic<?>, String> names) {
        this.directory = directory;
        segments = EmbeddedCluster.segmentsIn(directory.embedded());
        codecs = new Codecs(names, new StoredSchemas(segments));
    }

    /** Those of the runs that are not deleted. */
    List<History> histories() throws IOException {
        Runs runs = new Runs();
        Map<String, List<RunEvent>> byRun = new HashMap<>();
        read(Topics.RUNS, key -> true, event -> {
            List<RunEvent> counted = byRun.computeIfAbsent(event.getRun(), unused -> new ArrayList<>());
            runs.observe(event.getRun(), counted::add);
            runs.apply(event);
        });
        return runs.all().stream()
                .map(run -> new History(run, numbered(run, byRun.getOrDefault(run.id(), List.of()))))
                .toList();
    }

    /** Frees the events of this log's epochs and of earlier names. */
    private static List<RunEvent> numbered(Run run, List<RunEvent> counted) {
        RunRequest request = RunRequest.newBuilder(run.amendments().firstRequest())
                .setName(run.name())
                .build();
        List<RunEvent> events = new ArrayList<>();
        counted.stream()
                .filter(RunEvents::isMergeable)
                .forEach(event -> events.add(RunEvent.newBuilder(event)
                        .setRequest(events.isEmpty() ? request : null)
                        .setEpoch(0)
                        .setMerged(events.size() + 1)
                        .build()));
        return events;
    }

    /** Hands over the events with some keys. Others are not even decoded. */
    <V extends SpecificRecord> void read(Topic<V> topic, Predicate<String> keys, Consumer<V> handler)
            throws IOException {
        segments.read(codecs.nameOf(topic), record -> {
            if (keys.test(String.valueOf(record.key()))) {
                deliver(topic, record, handler);
            }
        });
    }

    <V extends SpecificRecord> void readPartition(Topic<V> topic, int number, Consumer<V> handler) throws IOException {
        segments.read(new Partition(codecs.nameOf(topic), number), record -> deliver(topic, record, handler));
    }

    /** The newest event of each of these keys. */
    <V extends SpecificRecord> List<V> newest(Topic<V> topic, Predicate<String> keys) throws IOException {
        Map<String, LogRecord> byKey = new LinkedHashMap<>();
        segments.read(codecs.nameOf(topic), record -> {
            String key = String.valueOf(record.key());
            if (keys.test(key)) {
                byKey.remove(key);
                byKey.put(key, record);
            }
        });
        List<V> events = new ArrayList<>();
        byKey.values().forEach(record -> deliver(topic, record, events::add));
        return events;
    }

    private <V extends SpecificRecord> void deliver(Topic<V> topic, LogRecord record, Consumer<V> handler) {
        try {
            Optional.ofNullable(record.value()).map(codecs.of(topic)::decode).ifPresent(handler);
        } catch (IllegalArgumentException | InvalidInputException e) {
            LOG.info("skipped {} of {}", record.place(), directory.root(), e);
        }
    }

    Path pathOf(StoredFile file) {
        return directory.checkpoints().resolve(file.getLocation());
    }
}
