package org.ravenstream.lab.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.puzzles.InvalidInputException;

class ConnectionTest {
    @TempDir
    Path folder;

    @Test
    void flagsOverrideTheEnvironmentWhichOverridesTheFile() throws IOException {
        Path file = write(
                "\uFEFF# lab\r\n\r\nBootstrap = file:1 \r\nregistry=http://r:1\r\nprefix=file\r\npartitions: 5\r\nkafka.sasl.mechanism=PLAIN");
        LogConfig config = new Connection(
                        Map.of("prefix", "flag"),
                        Map.of(
                                "RAVEN_PROPERTIES",
                                file.toString(),
                                "RAVEN_PREFIX",
                                "env",
                                "RAVEN_PARTITIONS",
                                "7",
                                "RAVEN_KAFKA_SSL_KEY_PASSWORD",
                                "hunter2"))
                .cluster()
                .orElseThrow();

        assertThat(List.of(config.bootstrap(), config.partitions(), config.prefix()))
                .containsExactly("file:1", 7, "flag");
        assertThat(config.clientSettings(Map.of()))
                .containsEntry("sasl.mechanism", "PLAIN")
                .containsEntry("ssl.key.password", "hunter2");
        assertThat(config.toString()).doesNotContain("hunter2");
    }

    @Test
    void itsFlagsReachTheSameLogFromAnotherShellAndHoldNoSecret() throws IOException {
        Path file = write("bootstrap=file:1\nregistry=http://r:1");
        Connection connection = new Connection(
                Map.of("store", "shared"),
                Map.of("RAVEN_PROPERTIES", file.toString(), "RAVEN_PREFIX", "env", "RAVEN_REGISTRY_TOKEN", "hunter2"));

        assertThat(connection.flags())
                .containsExactly(
                        "--properties",
                        file.toString(),
                        "--data",
                        Path.of(".raven").toAbsolutePath().toString(),
                        "--store",
                        Path.of("shared").toAbsolutePath().toString(),
                        "--prefix",
                        "env");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "boostrap=b:1 | did you mean bootstrap?",
                "hunter2 | a line is not key=value",
                "registry=http://me:hunter2@r | set registry.auth instead",
                "topic.retention.ms=604800000 | would let the broker delete the history of runs",
                "topic.retention.bytes=default | would let the broker delete the history of runs",
                "topic.cleanup.policy=compact | compaction would destroy",
                "topic.max.message.bytes=1000 | less than a shard",
                "registry.certificate=hunter2 | neither PEM text nor a readable file",
                "replication=0 | --replication: 0 is out of range"
            })
    void aBadSettingIsRefusedWithoutShowingASecret(String line, String message) throws IOException {
        Path file = write("bootstrap=b:1\nregistry=http://r:1\n" + line);

        assertThatThrownBy(() -> new Connection(Map.of("properties", file.toString()), Map.of()).cluster())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    private Path write(String content) throws IOException {
        return Files.writeString(folder.resolve("lab.properties"), content);
    }
}
