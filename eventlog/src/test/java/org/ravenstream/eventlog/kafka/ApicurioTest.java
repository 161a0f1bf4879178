package org.ravenstream.eventlog.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;

/** Our client against a registry that somebody else wrote. The build fetches it when this test is asked for. */
@EnabledIfSystemProperty(named = "raven.apicurio", matches = "true", disabledReason = "give -Draven.apicurio=true")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ApicurioTest {
    private static final Pattern LISTENING = Pattern.compile("Listening on: (http://127\\.0\\.0\\.1:\\d+)");

    private Process server;
    private URI root;
    private LogConfig config;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        Path output = folder.resolve("apicurio.log");
        server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dquarkus.http.host=127.0.0.1",
                        "-Dquarkus.http.port=0",
                        "-jar",
                        System.getProperty("raven.apicurio.jar"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !server.isAlive() || addressIn(output).isPresent());
        assertThat(addressIn(output)).as(Files.readString(output)).isPresent();
        root = addressIn(output).orElseThrow();
        config = new LogConfig("", root.resolve("/apis/ccompat/v6"), "raven");
    }

    private static Optional<URI> addressIn(Path output) throws IOException {
        return LISTENING
                .matcher(Files.readString(output))
                .results()
                .findFirst()
                .map(match -> URI.create(match.group(1)));
    }

    @AfterAll
    void stop() {
        server.destroyForcibly().onExit().join();
    }

    @Test
    void everySchemaComesBackAndIsRegisteredOnce() {
        new RegistryClient(config).checkReachable();
        for (Topic<?> topic : Topics.ALL) {
            String subject = config.nameOf(topic) + "-value";
            int id = new RegistryClient(config).register(subject, topic.schema());

            RegistryClient another = new RegistryClient(config);
            assertThat(another.find(id)).contains(topic.schema());
            assertThat(another.register(subject, topic.schema())).isEqualTo(id);
            assertThat(new RegistryHttp(config)
                            .get("/subjects/" + subject + "/versions")
                            .body())
                    .hasSize(1);
        }
    }

    @Test
    void anUnknownIdIsNoOutage() {
        assertThat(new RegistryClient(config).find(999_999)).isEmpty();
    }

    /** Apicurio says NONE of a subject without a level of its own. */
    @ParameterizedTest
    @CsvSource({"BACKWARD, FULL_TRANSITIVE", "FULL_TRANSITIVE, NONE"})
    void aBreakingSchemaIsRefusedAndASubjectGetsALevelOnlyIfItNeedsOne(String global, String own) {
        RegistryHttp http = new RegistryHttp(config);
        http.call("PUT", "/config", Map.of("compatibility", global)).orThrow("set its level");
        RegistryClient client = new RegistryClient(config);
        String subject = "under-" + global;
        Schema first = SchemaBuilder.record("R").fields().requiredInt("a").endRecord();
        Schema second = SchemaBuilder.record("R")
                .fields()
                .requiredInt("a")
                .optionalInt("b")
                .endRecord();
        Schema breaking = SchemaBuilder.record("R").fields().optionalInt("b").endRecord();

        assertThat(client.register(subject, first)).isNotEqualTo(client.register(subject, second));
        assertThatThrownBy(() -> client.register(subject, breaking))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Incompatible");
        assertThat(http.get("/config/" + subject)
                        .body()
                        .path("compatibilityLevel")
                        .asText())
                .isEqualTo(own);
    }

    @Test
    void anAddressWithoutThePathIsExplained() {
        assertThatThrownBy(() -> new RegistryClient(new LogConfig("", root, "raven")).checkReachable())
                .hasMessageContaining("/apis/ccompat/");
    }
}
