package org.ravenstream.exchange.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.StoredFile;

/** On an archive that was written when its format was new, and must always open. */
class ArchiveTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/released/format-1.zip");

    private interface Change {
        void apply(FileSystem zip) throws IOException;
    }

    @TempDir
    Path folder;

    @Test
    void theFirstFormatOpensWhole() throws IOException {
        Archive archive = Archive.open(FORMAT_1);
        List<Matrix> samples = new ArrayList<>();
        archive.results(Topics.SAMPLES, shard -> samples.addAll(Matrix.unpack(shard.getMatrices())));
        CheckpointStore store = DirectoryStore.open(folder);
        for (StoredFile file : archive.files()) {
            archive.copy(file, store);
        }

        assertThat(archive.run().name()).isEqualTo("kept");
        assertThat(archive.run().storedCheckpoints()).containsOnlyKeys(0L, 10L);
        assertThat(archive.supplied()).hasSize(35);
        assertThat(samples).hasSize(8 + 16);
        assertThat(store.list(archive.run().id())).hasSize(6);
    }

    @Test
    void aLaterFormatIsRefused() throws IOException {
        assertRefused(
                changed(zip -> Files.writeString(zip.getPath("archive.json"), "{\"format\":3}")), "has the format 3");
    }

    @Test
    void aMissingPartIsRefused() throws IOException {
        assertRefused(changed(zip -> Files.delete(zip.getPath("topics/samples.avro"))), "truncated or damaged");
        assertRefused(
                changed(zip -> Files.delete(zip.getPath("checkpoints/1/0/weights.safetensors"))),
                "truncated or damaged");
        assertRefused(changed(zip -> Files.delete(zip.getPath("archive.json"))), "is not a run's archive");
    }

    @Test
    void anEntryOutsideItsFolderIsRefused() throws IOException {
        Path file = folder.resolve("outside.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("checkpoints/../../x"));
        }
        assertRefused(file, "points outside its folder");
    }

    @Test
    void anEventAboutAnotherRunIsRefused() throws IOException {
        assertRefused(
                changed(zip -> {
                    try (var writer = new DataFileWriter<>(new SpecificDatumWriter<>(Progress.class))) {
                        writer.create(
                                        Progress.getClassSchema(),
                                        Files.newOutputStream(zip.getPath("topics/progress.avro")))
                                .append(new Progress("another", 1, 1L, 1.0, 1.0, 1.0));
                    }
                }),
                "an event is another run's");
    }

    @ParameterizedTest
    @ValueSource(strings = {"other/1/0/weights.safetensors", "old/../other/weights.safetensors", "/old/1/0/w.s", "old"})
    void aFileOutsideTheRunsFolderIsRefused(String location) {
        assertThatThrownBy(() -> new Reassignment("old", "new").apply(new StoredFile(location, "", 0L)))
                .hasMessageContaining("outside the run's folder");
    }

    @Test
    void aChangedCheckpointIsNoticed() throws IOException {
        Archive archive = Archive.open(changed(zip -> {
            Path weights = zip.getPath("checkpoints/1/0/weights.safetensors");
            Files.write(weights, new byte[(int) Files.size(weights)]);
        }));
        assertThatThrownBy(() -> archive.copy(archive.files().get(0), DirectoryStore.open(folder.resolve("store"))))
                .hasMessageContaining("has a corrupt checkpoint");
    }

    @Test
    void damageToTheEventsIsRefusedOrHarmless() throws IOException {
        byte[] clean = Files.readAllBytes(FORMAT_1);
        String request = Archive.open(FORMAT_1).run().request().toString();
        RandomGenerator random = Seeds.random(2);
        int refused = 0;
        for (int trial = 0; trial < 100; trial++) {
            byte[] damaged = clean.clone();
            damaged[random.nextInt(8000)] ^= (byte) random.nextInt(1, 256);
            try {
                assertThat(Archive.open(Files.write(folder.resolve(trial + ".zip"), damaged))
                                .run()
                                .request())
                        .hasToString(request);
            } catch (InvalidInputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(80);
    }

    private Path changed(Change change) throws IOException {
        Path file = Files.write(Files.createTempFile(folder, "changed", ".zip"), Files.readAllBytes(FORMAT_1));
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            change.apply(zip);
        }
        return file;
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> Archive.open(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }
}
