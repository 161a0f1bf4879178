package org.ravenstream.eventlog.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.UnavailableException;

/** Against a registry that answers as each test tells it to, and otherwise with 404. */
class RegistryClientTest {
    private static final Schema SCHEMA = Schema.create(Schema.Type.INT);

    private final Map<String, String> replies =
            new ConcurrentHashMap<>(Map.of("POST /subjects/s/versions", "200 {\"id\":7}"));
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private RegistryClient client;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
                requests.add(request);
                String reply = replies.getOrDefault(request, "404 {\"error_code\":40401}");
                exchange.sendResponseHeaders(Integer.parseInt(reply.substring(0, 3)), 0);
                exchange.getResponseBody().write(reply.substring(4).getBytes(UTF_8));
            }
        });
        server.start();
        URI address = URI.create("http://localhost:" + server.getAddress().getPort());
        client = new RegistryClient(new LogConfig("", address, "raven"));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource({
        "FULL_TRANSITIVE, , false",
        "FULL_TRANSITIVE, NONE, false",
        "BACKWARD, FULL_TRANSITIVE, false",
        "BACKWARD, , true",
        "FULL_TRANSITIVE, BACKWARD, true"
    })
    void theLevelIsSetOnlyIfItIsWrong(String global, String own, boolean isSet) {
        replies.put("GET /config", "200 {\"compatibilityLevel\":\"" + global + "\"}");
        if (own != null) {
            replies.put("GET /config/s", "200 {\"compatibilityLevel\":\"" + own + "\"}");
        }
        replies.put("PUT /config/s", "200 {}");

        assertThat(client.register("s", SCHEMA)).isEqualTo(7);
        assertThat(requests.contains("PUT /config/s")).isEqualTo(isSet);
    }

    @Test
    void aKnownSchemaIsOnlyLookedUp() {
        replies.put("POST /subjects/s", "200 {\"id\":3}");

        assertThat(client.register("s", SCHEMA)).isEqualTo(3);
        assertThat(requests).containsExactly("POST /subjects/s");
    }

    @Test
    void noRightToSettingsIsNeeded() {
        List.of("GET /config", "GET /config/s", "PUT /config/s").forEach(request -> replies.put(request, "403 <html>"));
        replies.put("GET /subjects", "200 []");

        client.checkReachable();
        assertThat(List.of(client.register("s", SCHEMA), client.register("s", SCHEMA)))
                .containsOnly(7);
        assertThat(requests).containsOnlyOnce("PUT /config/s");
    }

    @ParameterizedTest
    @CsvSource({"401, true", "403, true", "409, true", "422, true", "429, false", "500, false", "503, false"})
    void aRefusalIsToldFromAnOutage(int status, boolean isRefusal) {
        replies.put("PUT /config/s", "200 {}");
        replies.put("POST /subjects/s/versions", status + " <html>");

        assertThatThrownBy(() -> client.register("s", SCHEMA))
                .isExactlyInstanceOf(isRefusal ? RefusedException.class : UnavailableException.class)
                .hasMessageContainingAll("register s", "HTTP " + status);
    }
}
