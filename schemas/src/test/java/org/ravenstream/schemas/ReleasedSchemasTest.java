package org.ravenstream.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the events to every recorded release. {@code -Draven.record=NAME} first records today's as a release. */
class ReleasedSchemasTest {
    private static final Path RELEASES = Path.of("src/test/resources/released");
    private static final Map<String, Schema> CURRENT = Stream.concat(
                    Topics.ALL.stream(), Stream.of(Topics.matrices("DATASET"), Topics.puzzles("DATASET")))
            .collect(Collectors.toMap(topic -> topic.name() + ".avsc", Topic::schema));

    @BeforeAll
    static void recordIfAsked() throws IOException {
        String name = System.getProperty("raven.record");
        if (name != null) {
            Path folder = Files.createDirectories(RELEASES.resolve(name));
            for (Map.Entry<String, Schema> entry : CURRENT.entrySet()) {
                Files.writeString(folder.resolve(entry.getKey()), entry.getValue() + "\n");
            }
        }
    }

    static List<Path> released() throws IOException {
        try (Stream<Path> files = Files.walk(RELEASES)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("released")
    void aReleasedTopicIsStillThereAndFullyCompatible(Path file) throws IOException {
        Schema released = new Schema.Parser().parse(file.toFile());
        Schema current = CURRENT.get(file.getFileName().toString());

        assertThat(current).as("the topic").isNotNull();
        assertThat(incompatibilities(current, released))
                .as("reading old events")
                .isEmpty();
        assertThat(incompatibilities(released, current))
                .as("old readers of new events")
                .isEmpty();
    }

    private static List<SchemaCompatibility.Incompatibility> incompatibilities(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities();
    }
}
