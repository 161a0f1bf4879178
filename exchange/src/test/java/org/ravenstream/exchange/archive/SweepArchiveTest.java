package org.ravenstream.exchange.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.exchange.importing.ImportedRuns;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.twin.Rehearsal;

/** On a sweep of a trained run with weights, and an imported one without. */
class SweepArchiveTest {
    private final Rehearsal rehearsal = new Rehearsal();

    @TempDir
    Path folder;

    private Path file;
    private CheckpointStore store;

    @BeforeEach
    void archiveASweep() throws IOException {
        store = DirectoryStore.open(folder.resolve("store"));
        Run trained = restore(Archive.open(Path.of("src/test/resources/released/format-1.zip")), "s/../a");
        Run imported = ImportedRuns.start(rehearsal, "b").run();
        rehearsal.publish(RunEvents.renamed(imported.id(), "s/b"));
        file = folder.resolve("s.zip");
        ArchiveWriter.writeSweep(rehearsal.log(), "s", List.of(imported.id(), trained.id()), Optional.of(store), file);
    }

    @AfterEach
    void close() {
        rehearsal.close();
    }

    @Test
    void aRestoreThatWasCutShortLacksOnlyTheRest() throws IOException {
        assertThat(missing("new").keySet()).containsExactly("new/b", "new/../a");

        Run first = restore(missing("new").get("new/../a"), "new/../a");

        assertThat(first.storedCheckpoints()).containsOnlyKeys(0L, 10L);
        assertThat(store.list(first.id())).hasSize(6);
        assertThat(missing("new/")).containsOnlyKeys("new/b");
        assertThat(missing("other")).hasSize(2);
    }

    @Test
    void aNameThatAnotherRunHasRefusesThemAll() throws IOException {
        restore(missing("new").get("new/b"), "new/../a");

        assertThatThrownBy(() -> missing("new")).hasMessageContaining("already a run 'new/../a', so nothing");
        assertThatThrownBy(() -> missing("s")).hasMessageContaining("'s/b', 's/../a'");
    }

    @Test
    void damageToTheLastRunIsFoundBeforeTheFirstIsRestored() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path weights = zip.getPath("runs/1/checkpoints/1/10/weights.safetensors");
            Files.write(weights, new byte[(int) Files.size(weights)]);
        }
        assertThatThrownBy(() -> missing("new")).hasMessageContaining("has a corrupt checkpoint");

        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Files.delete(zip.getPath("runs/1/archive.json"));
        }
        assertThatThrownBy(() -> ArchiveFile.open(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("truncated or damaged");
    }

    @Test
    void oneRunsArchiveKeepsTheFirstFormat() throws IOException {
        ArchiveWriter.write(rehearsal.log(), "b", Optional.empty(), file);

        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            assertThat(Files.readString(zip.getPath("archive.json"))).contains("\"format\":1");
        }
        assertThat(ArchiveFile.open(file).runsUnder("new")).containsOnlyKeys("new");
    }

    private Map<String, Archive> missing(String name) throws IOException {
        return ((SweepArchive) ArchiveFile.open(file))
                .missingFrom(rehearsal.live().state().runs(), name, () -> {});
    }

    private Run restore(Archive archive, String name) throws IOException {
        return new Restorer(rehearsal.log(), rehearsal.live(), store).restore(archive, name, metrics -> false);
    }
}
