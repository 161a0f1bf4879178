package org.ravenstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

final class ConfluentClient {
    private ConfluentClient() {}

    /** Has Confluent's Python client add a figure to a run, and returns how many events it decodes in each topic. */
    static String use(String address, String run) throws Exception {
        List<String> words = Splitter.on(' ').splitToList(address.strip());
        UnaryOperator<String> flag = name -> words.get(words.indexOf(name) + 1);
        Path script = Path.of(System.getProperty("raven.root"), "cli/src/test/python/independent_client.py");
        Process python = new ProcessBuilder(
                        System.getProperty("raven.python"),
                        script.toString(),
                        flag.apply("--bootstrap"),
                        flag.apply("--registry"),
                        flag.apply("--properties"),
                        run)
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();
        return output;
    }
}
