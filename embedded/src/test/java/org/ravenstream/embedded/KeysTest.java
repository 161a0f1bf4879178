package org.ravenstream.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
