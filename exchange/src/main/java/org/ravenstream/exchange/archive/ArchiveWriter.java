package org.ravenstream.exchange.archive;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.exchange.importing.SuppliedSplit;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.datasets.DatasetReader;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.StoredFile;

/**
 * Writes all that the log and the store have of a run, or of a sweep's runs, to one file.
 *
 * @param folder of the entries; empty unless the run is one of a sweep
 */
public record ArchiveWriter(EventLog log, ZipOutputStream zip, String folder) {

    /** Without a store, the archive has no weights, and its checkpoints count as thinned. */
    public static void write(EventLog log, String id, Optional<CheckpointStore> store, Path file) throws IOException {
        writeZip(file, zip -> new ArchiveWriter(log, zip, "").writeRun(id, store));
    }

    /** The same for the runs with these ids, whose names start with the sweep's. */
    public static void writeSweep(
            EventLog log, String name, List<String> ids, Optional<CheckpointStore> store, Path file)
            throws IOException {
        writeZip(file, zip -> {
            new ArchiveWriter(log, zip, "")
                    .writeHeader(Map.of(
                            "format", ArchiveFormat.OF_SWEEP, "name", name, ArchiveFormat.RUN_COUNT, ids.size()));
            for (int i = 0; i < ids.size(); i++) {
                Run run = new ArchiveWriter(log, zip, ArchiveFormat.folderOf(i)).writeRun(ids.get(i), store);
                checkState(run.name().startsWith(name + "/"), "'%s' has just left the sweep; try again", run.name());
            }
        });
    }

    private static void writeZip(Path file, IOConsumer<ZipOutputStream> entries) throws IOException {
        AtomicFile.write(file, out -> {
            try (ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
                entries.accept(zip);
            }
        });
    }

    private Run writeRun(String id, Optional<CheckpointStore> store) throws IOException {
        Runs runs = new Runs();
        List<RunEvent> history = history(log, id, runs);
        Run run = runs.withId(id).orElseThrow();
        if (run instanceof TrainedRun own && !own.isTrained()) {
            own.trainer().ifPresent(trainer -> history.add(RunEvents.released(id, own.attempt())));
            history.add(RunEvents.paused(id));
        }
        if (store.isEmpty()) {
            history.add(RunEvents.thinned(
                    id,
                    List.copyOf(run.checkpoints().keySet()),
                    run.request().getOrders().size(),
                    0));
        }
        writeEvents(run, history);
        if (store.isPresent()) {
            writeFiles(run, store.get());
        }
        return run;
    }

    /** The run's events that count, freed of this log's epochs and of earlier names. */
    private static List<RunEvent> history(EventLog log, String id, Runs runs) {
        List<RunEvent> history = new ArrayList<>();
        runs.observe(
                id,
                event -> history.add(
                        RunEvent.newBuilder(event).setEpoch(0).setMerged(0).build()));
        log.read(Topics.RUNS, runs::apply);
        history.removeIf(RunEvents::isRenaming);
        Run run = runs.withId(id).orElseThrow();
        history.set(
                0,
                RunEvents.requested(
                        id,
                        RunRequest.newBuilder(run.amendments().firstRequest())
                                .setName(run.name())
                                .build()));
        return history;
    }

    private void writeHeader(Map<String, Object> fields) throws IOException {
        zip.closeEntry();
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry(folder + ArchiveFormat.HEADER));
        zip.write(ArchiveFormat.JSON.writeValueAsBytes(new TreeMap<>(fields)));
    }

    private void writeEvents(Run run, List<RunEvent> history) throws IOException {
        writeHeader(Map.of("format", ArchiveFormat.OF_RUN, "name", run.name(), ArchiveFormat.HAS_SCALARS, true));
        writeTopic(Topics.RUNS, history::forEach);

        String dataset = run.request().getDataset();
        Datasets datasets = Datasets.read(log);
        DatasetEvent request = requireNonNull(datasets.requests().get(dataset));
        writeTopic(Topics.DATASETS, sink -> sink.accept(request));
        if (request.getRequested() != null && request.getRequested().getSupplied() != null) {
            List<Matrix> matrices =
                    DatasetReader.open(log, dataset, new StopSignal()).read(Split.TRAIN);
            writeTopic(
                    ArchiveFormat.SUPPLIED,
                    sink -> IntStream.range(0, matrices.size())
                            .forEach(index -> sink.accept(new DatasetMatrix(
                                    Split.TRAIN.label(),
                                    SuppliedSplit.ruleOf(matrices.get(index)),
                                    index,
                                    Matrix.pack(matrices.subList(index, index + 1))))));
        }
        for (Topic<?> topic :
                ArchiveFormat.resultsOf(datasets.spec(dataset).orElseThrow().domain())) {
            copyTopic(topic, run);
        }
    }

    private <V extends SpecificRecord> void copyTopic(Topic<V> topic, Run run) throws IOException {
        writeTopic(
                topic,
                sink -> log.read(topic, event -> {
                    if (topic.key().apply(event).startsWith(Topics.key(run.id(), ""))) {
                        sink.accept(event);
                    }
                }));
    }

    private <V extends SpecificRecord> void writeTopic(Topic<V> topic, Consumer<Consumer<V>> events)
            throws IOException {
        zip.putNextEntry(new ZipEntry(folder + ArchiveFormat.entryOf(topic)));
        try (DataFileWriter<V> writer = new DataFileWriter<>(new SpecificDatumWriter<>(topic.schema()))) {
            writer.create(topic.schema(), CloseShieldOutputStream.wrap(zip));
            events.accept(event -> Uncheck.accept(writer::append, event));
        }
    }

    /** Weights barely compress, and an untrained state's zeros would pass the limit on expansion. */
    private void writeFiles(Run run, CheckpointStore store) throws IOException {
        zip.closeEntry();
        zip.setLevel(Deflater.NO_COMPRESSION);
        Set<String> stored = Set.copyOf(store.list(run.id()));
        for (StoredFile file : ArchiveFormat.filesOf(run, state -> stored.contains(state.getLocation()))) {
            zip.putNextEntry(new ZipEntry(folder + ArchiveFormat.entryOf(file)));
            store.read(file, in -> in.transferTo(zip));
        }
    }
}
