package org.ravenstream.runs.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.schemas.events.StoredFile;

class DirectoryStoreTest {
    @TempDir
    Path root;

    @Test
    void aFileIsReadOnlyIfItsDigestHolds() throws IOException {
        CheckpointStore store = DirectoryStore.open(root);
        StoredFile file = store.put("r/1/0/w", out -> out.write(new byte[] {1, 2, 3}));
        assertThat(store.read(file, InputStream::readAllBytes)).containsExactly(1, 2, 3);

        Files.write(root.resolve("r/1/0/w"), new byte[] {1, 2, 4});
        assertThatThrownBy(() -> store.read(file, InputStream::readAllBytes))
                .hasMessageContaining("r/1/0/w is corrupt");
    }

    @Test
    void aFailedWriteLeavesNoFile() throws IOException {
        CheckpointStore store = DirectoryStore.open(root);

        assertThatThrownBy(() -> store.put("r/1/0/w", out -> {
                    out.write(1);
                    throw new IOException("disk full");
                }))
                .hasMessage("disk full");
        assertThat(store.list("r")).isEmpty();
    }

    @Test
    void aStoreThatHasVanishedIsUnavailableRatherThanEmpty() throws IOException {
        CheckpointStore store = DirectoryStore.open(root.resolve("mounted"));
        Files.move(root.resolve("mounted"), root.resolve("elsewhere"));

        assertThatThrownBy(() -> store.put("r/1/0/w", out -> out.write(1))).isInstanceOf(UnavailableException.class);
        assertThat(root.resolve("mounted")).doesNotExist();
    }

    @Test
    void aLocationCannotLeaveTheStore() {
        assertThatThrownBy(() -> DirectoryStore.open(root.resolve("store")).open("../other"))
                .hasMessageContaining("outside the checkpoint store");
    }
}
