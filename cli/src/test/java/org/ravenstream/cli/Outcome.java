package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** How a command ended. */
public record Outcome(int exitCode, String out, String err) {
    /** Runs a command that needs no broker, in this JVM. */
    public static Outcome of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        int exitCode = Raven.commandLine(words)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(words);
        return new Outcome(exitCode, out.toString(), err.toString());
    }

    public Outcome succeeded() {
        assertThat(exitCode).as(err).isZero();
        return this;
    }

    public JsonNode json() throws IOException {
        return new ObjectMapper().readTree(succeeded().out);
    }

    public List<JsonNode> jsonLines() throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(succeeded().out)
                .readAll();
    }

    /** Asserts that the only thing said, besides the broker's address, is one line with this in it. */
    public void assertRefused(int expectedCode, String message) {
        assertThat(err.lines().filter(line -> !line.startsWith("Kafka at")))
                .singleElement()
                .asString()
                .startsWith("raven: ")
                .contains(message);
        assertThat(out).isEmpty();
        assertThat(exitCode).isEqualTo(expectedCode);
    }
}
