package org.ravenstream.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.puzzles.InvalidInputException;

class SharingTest {
    private static final Optional<String> LOOPBACK = Optional.of("127.0.0.1");

    @TempDir
    Path folder;

    @Test
    void onlyTheListenerWithTlsLeavesLoopback() {
        Keys keys = new Keys("", new Ports(1, 2, 3), "own");
        Sharing sharing =
                new Sharing("", new SharedAddress("login", "192.0.2.1", 4), "shared", new SelfSigned("cert", "key"));

        Map<String, String> broker = sharing.addedTo(keys);

        assertThat(broker.get("listeners"))
                .isEqualTo("CLIENTS://127.0.0.1:1,CONTROLLER://127.0.0.1:2,SHARED://192.0.2.1:4");
        assertThat(broker.get("advertised.listeners")).endsWith(",SHARED://login:4");
        assertThat(broker.get("listener.security.protocol.map")).endsWith(",SHARED:SASL_SSL");
        assertThat(sharing.asProperties().values())
                .doesNotContain("key")
                .noneMatch(value -> value.contains(keys.passwordFor("broker")));
    }

    @Test
    void aPortThatIsTakenIsRefusedRatherThanChanged() throws IOException {
        SharedAddress first = SharedAddress.choose(LOOPBACK, Optional.empty(), Optional.empty());

        assertThat(SharedAddress.choose(Optional.empty(), Optional.empty(), Optional.of(first)))
                .isEqualTo(first);
        try (ServerSocket taken = new ServerSocket(first.port() + 1, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> SharedAddress.choose(LOOPBACK, Optional.empty(), Optional.of(first)))
                    .hasMessageContainingAll(String.valueOf(taken.getLocalPort()), "give another --port");
        }
    }

    @ParameterizedTest
    @CsvSource({"a_b, 9092, is not a host's name", "localhost:1, 9092, is not a host's name", "localhost, 65535, --port"
    })
    void aBadAddressIsRefused(String host, int port, String message) {
        assertThatThrownBy(() -> SharedAddress.choose(Optional.of(host), Optional.of(port), Optional.empty()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    @Tag("slow")
    @EnabledIfSystemProperty(named = "raven.slow", matches = "true", disabledReason = "slow: give -Draven.slow=true")
    void anotherHostGetsANewCertificateAndACopyANewSecretToo() throws IOException {
        Optional<Sharing> first = Optional.of(Sharing.keptOrNew(Optional.empty(), folder, LOOPBACK, Optional.empty()));
        Sharing renamed = Sharing.keptOrNew(first, folder, Optional.of("localhost"), Optional.empty());
        Sharing copy =
                Sharing.keptOrNew(first, Files.createDirectory(folder.resolve("copy")), LOOPBACK, Optional.empty());

        assertThat(renamed.secret()).isEqualTo(first.get().secret()).isNotEqualTo(copy.secret());
        assertThat(first.get().tls()).isNotIn(renamed.tls(), copy.tls());
    }
}
