package org.ravenstream.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
    @TempDir
    Path folder;

    @Test
    void aDirectoryKeepsItsKeysAndItsCopyMakesOthers() throws IOException {
        Keys first = Keys.keptOrNew(Optional.empty(), folder);
        Keys copy = Keys.keptOrNew(Optional.of(first), Files.createDirectory(folder.resolve("copy")));

        assertThat(Keys.keptOrNew(Optional.of(first), folder)).isEqualTo(first);
        assertThat(copy.secret()).isNotEqualTo(first.secret());
        assertThat(copy.ports()).isNotEqualTo(first.ports());
    }

    @Test
    void theSecretChangesOnceSomebodyElseHasHadAPort() throws IOException {
        Keys first = Keys.keptOrNew(Optional.empty(), folder);

        try (ServerSocket taken = new ServerSocket(first.ports().broker(), 1, InetAddress.getLoopbackAddress())) {
            assertThat(Keys.keptOrNew(Optional.of(first), folder).secret()).isNotEqualTo(first.secret());
        }
    }

    @Test
    void theDashboardsTokenOpensNothingElse() throws IOException {
        Keys keys = Keys.keptOrNew(Optional.empty(), folder);

        assertThat(keys.asProperties().toString() + keys).doesNotContain(keys.passwordFor("dashboard"), keys.secret());
    }

    @Test
    void aCopyMadeOfHardLinksIsRefused() throws IOException {
        ServerFiles original = new ServerFiles(Files.createDirectory(folder.resolve("original")));
        original.save(Keys.keptOrNew(Optional.empty(), original.directory()));
        original.serverLock().close();
        Path copy = Files.createDirectory(folder.resolve("copy"));
        for (String name : original.directory().toFile().list()) {
            Files.createLink(copy.resolve(name), original.directory().resolve(name));
        }

        assertThat(original.isLinkedCopy()).isFalse();
        assertThatThrownBy(() -> new EmbeddedCluster(copy, Duration.ZERO)).hasMessageContaining("through hard links");
    }
}
