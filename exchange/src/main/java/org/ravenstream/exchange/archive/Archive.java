package org.ravenstream.exchange.archive;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ZipArchive;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.StoredFile;

/** An archive that has been read through and found whole. Its events are given under a new id, since none is reused. */
public final class Archive implements ArchiveFile {
    private static final int MAX_SHARDS = 1_000_000;

    private final Path path;
    private final ZipArchive zip;
    private final String folder;
    private final String fingerprint;
    private final boolean hasScalars;
    private final Reassignment reassignment;
    private final List<RunEvent> history = new ArrayList<>();
    private final List<Matrix> supplied = new ArrayList<>();
    private final Datasets datasets = new Datasets();
    private final Run run;

    /** The folder is empty, or that of one run in a sweep's file. */
    Archive(Path path, ZipArchive zip, String folder) throws IOException {
        this.path = path;
        this.zip = zip;
        this.folder = folder;
        hasScalars = ArchiveFormat.header(zip, folder)
                .path(ArchiveFormat.HAS_SCALARS)
                .asBoolean();
        read(Topics.RUNS, history::add);
        fingerprint = fingerprint();
        // The id's end says where the run came from, so that a restore that is repeated knows its own work.
        String id = UUID.randomUUID().toString();
        reassignment = new Reassignment(
                history.get(0).getRun(), id.substring(0, id.length() - fingerprint.length()) + fingerprint);
        Runs runs = new Runs();
        history.forEach(event -> runs.apply(reassignment.apply(event)));
        run = runs.withId(reassignment.to()).orElseThrow();
        checkArgument(history.get(0).getRequest() != null, "the history does not start with a request");
        checkArgument(shards() <= MAX_SHARDS, "it orders over %s shards", MAX_SHARDS);
        readDataset();
        for (Topic<?> topic : ArchiveFormat.resultsOf(domain())) {
            read(topic, reassignment::apply);
        }
        files().forEach(file ->
                checkArgument(zip.size(entryOf(file)) == file.getSize(), "a checkpoint has the wrong size"));
    }

    public static Archive open(Path path) throws IOException {
        if (ArchiveFile.open(path) instanceof Archive archive) {
            return archive;
        }
        throw new InvalidInputException(path + " holds a sweep; give one run's archive");
    }

    private String fingerprint() {
        Hasher hasher = Hashing.sha256().newHasher();
        zip.names().stream()
                .filter(entry -> entry.startsWith(folder))
                .sorted()
                .forEach(entry -> hasher.putLong(zip.checksum(entry)));
        return hasher.hash().toString().substring(0, 12);
    }

    /** Whether a run was restored from this archive, or from a copy of its file. */
    boolean isSourceOf(Run restored) {
        return restored.id().endsWith(fingerprint);
    }

    @Override
    public String name() {
        return run.name();
    }

    @Override
    public Map<String, Archive> runsUnder(String name) {
        return Map.of(name, this);
    }

    private long shards() {
        return run.reachedSteps().stream()
                .flatMapToLong(step -> run.plan().recipes().stream()
                        .mapToLong(recipe -> run.plan().shards(recipe, step)))
                .sum();
    }

    private void readDataset() throws IOException {
        read(Topics.DATASETS, datasets::apply);
        if (!DatasetRequests.hasItsGenerator(datasetRequest())) {
            throw new InvalidInputException(
                    "needs another version of the generator than this release has; use the release that wrote it");
        }
        Optional<Supplied> own = matrices().flatMap(MatrixSpec::supplied);
        if (own.isPresent()) {
            read(ArchiveFormat.SUPPLIED, event -> supplied.addAll(Matrix.unpack(event.getCells())));
            checkArgument(Supplied.of(supplied).equals(own.get()), "its training split has changed");
        }
    }

    /** The run as the archive has it. */
    public Run run() {
        return run;
    }

    /** Starts with the request. */
    List<RunEvent> history() {
        return history;
    }

    DatasetEvent datasetRequest() {
        return requireNonNull(datasets.requests().get(run.request().getDataset()), "it has no dataset");
    }

    /** Empty for a run on eight-choice puzzles. */
    Optional<MatrixSpec> matrices() {
        return datasets.spec(run.request().getDataset(), MatrixSpec.class);
    }

    /** Empty if the training split is generated. */
    List<Matrix> supplied() {
        return supplied;
    }

    public List<StoredFile> files() {
        return ArchiveFormat.filesOf(run, state -> zip.names().contains(entryOf(state)));
    }

    /** Reads every checkpoint through, which opening does not. */
    void verifyFiles() throws IOException {
        for (StoredFile file : files()) {
            try (HashingInputStream in = new HashingInputStream(Hashing.sha256(), zip.open(entryOf(file)))) {
                ByteStreams.exhaust(in);
                if (!in.hash().toString().equals(file.getDigest())) {
                    throw new InvalidInputException("has a corrupt checkpoint; copy or archive it again");
                }
            } catch (InvalidInputException e) {
                throw new InvalidInputException(path + " " + e.getMessage());
            }
        }
    }

    private String entryOf(StoredFile file) {
        return folder + ArchiveFormat.entryOf(file);
    }

    void copy(StoredFile file, CheckpointStore store) throws IOException {
        try (InputStream in = zip.open(entryOf(file))) {
            if (!store.put(file.getLocation(), in::transferTo).equals(file)) {
                throw new InvalidInputException("has a corrupt checkpoint; copy or archive it again");
            }
        } catch (InvalidInputException e) {
            throw new InvalidInputException(path + " " + e.getMessage());
        }
    }

    <V extends SpecificRecord> void results(Topic<V> topic, Consumer<V> handler) throws IOException {
        read(topic, event -> handler.accept(reassignment.apply(event)));
    }

    Domain domain() {
        return datasets.spec(run.request().getDataset()).orElseThrow().domain();
    }

    private <V extends SpecificRecord> void read(Topic<V> topic, Consumer<V> handler) throws IOException {
        if (topic.equals(Topics.SCALARS) && !hasScalars) {
            return;
        }
        try (InputStream in = zip.open(folder + ArchiveFormat.entryOf(topic));
                DataFileStream<V> events = new DataFileStream<>(in, new SpecificDatumReader<>(topic.schema()))) {
            // A second layer of compression would escape the limit on expansion.
            String codec = events.getMetaString(DataFileConstants.CODEC);
            checkArgument(codec == null || codec.equals(DataFileConstants.NULL_CODEC), "a topic is packed twice");
            events.forEach(handler);
        }
    }
}
