package org.ravenstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.embedded.broker.Ports;

final class ConfluentClient {
    private ConfluentClient() {}

    /** Has Confluent's Python client add a figure to a run, and returns how many events it decodes in each topic. */
    static String use(EmbeddedCluster cluster, String run) throws Exception {
        Ports ports = cluster.keys().ports();
        Path script = Path.of(System.getProperty("raven.root"), "cli/src/test/python/independent_client.py");
        Process python = new ProcessBuilder(
                        System.getProperty("raven.python"),
                        script.toString(),
                        ports.bootstrap(),
                        ports.registryAddress().toString(),
                        cluster.clientProperties().toString(),
                        run)
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();
        return output;
    }
}
