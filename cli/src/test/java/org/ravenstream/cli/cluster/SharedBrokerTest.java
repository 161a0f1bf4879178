package org.ravenstream.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.cli.Outcome;
import org.ravenstream.cli.RavenProcess;
import org.ravenstream.cli.Slow;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.puzzles.Host;

/** {@code raven serve broker} on loopback, with a job that shares its working directory. */
@Slow
@DisabledOnOs(OS.WINDOWS)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SharedBrokerTest {
    static final String TINY = " --model set-model --per-rule 1 --steps 5 --set data.test-per-rule=1 --set batch=2"
            + " --set width=4 --set generate.count=0 --set generate.final-count=8 --set complete.final-count=0";

    private Path folder;
    private Path file;
    private RavenProcess server;

    @BeforeAll
    void serve(@TempDir Path temporary) throws IOException {
        folder = temporary;
        file = folder.resolve(".raven/embedded/cluster.properties");
        server = new RavenProcess(folder, "serve broker --host 127.0.0.1");
        server.awaitOutput("Connect with --properties .*cluster.properties");
    }

    @AfterAll
    void stop() throws IOException {
        server.close();
        RavenProcess.killBroker(folder.resolve(".raven"));
    }

    @Test
    @Order(1)
    void aJobNeedsOnlyTheFileAndItsRunIsTheDataDirectorysOwn() throws Exception {
        RavenProcess.run(folder, "train --name job" + TINY + " --exit --port 0 --properties " + file)
                .succeeded();

        assertThat(RavenProcess.run(folder, "runs").succeeded().out()).containsPattern("job .*finished");
        assertThat(folder.resolve(".raven/checkpoints")).isDirectoryRecursivelyContaining("glob:**.safetensors");
        assertThat(folder.resolve(".raven/locks")).isEmptyDirectory();
        assertThat(folder.resolve(".raven/hosts/" + Host.name() + "/locks")).isNotEmptyDirectory();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @Order(2)
    @CsvSource(
            delimiter = '|',
            value = {
                "kafka.sasl.jaas.config | password=\" | password=\"x | Authentication failed",
                "registry.auth | : | :x | check registry.auth",
                "kafka.ssl.truststore.type | PEM | | SSL handshake failed; check the certificates",
                "registry.certificate | BEGIN | | check registry.certificate"
            })
    void aWrongSecretOrAnUntrustedCertificateIsNamed(String key, String right, String wrong, String cause)
            throws IOException {
        Properties settings = settings();
        if (wrong == null) {
            settings.remove(key);
            settings.remove(key.replace("type", "certificates"));
        } else {
            settings.setProperty(key, settings.getProperty(key).replace(right, wrong));
        }
        Path changed = folder.resolve("changed.properties");
        try (Writer out = Files.newBufferedWriter(changed)) {
            settings.store(out, null);
        }

        Outcome.of("runs", "--properties", changed).assertRefused(1, cause);
    }

    @Test
    @Order(3)
    void aClientThatStallsInItsHandshakeHoldsUpNoOther() throws IOException {
        try (Socket stalled = new Socket(InetAddress.getLoopbackAddress(), registryPort())) {
            stalled.getOutputStream().write(0x16);

            assertThat(Outcome.of("topics", "--properties", file).succeeded().out())
                    .contains("raven.runs");
        }
    }

    @Test
    @Order(4)
    void aSecondServerIsRefused() {
        Outcome.of("serve", "broker", "--host", "127.0.0.1", "--data", folder.resolve(".raven"))
                .assertRefused(1, "another raven serve broker has this data directory");
    }

    @Test
    @Order(5)
    void thePortsCloseWithTheCommandAndTheFileOutlivesIt() throws Exception {
        Properties before = settings();
        try (EmbeddedCluster local = new EmbeddedCluster(folder.resolve(".raven/embedded"), Duration.ZERO)) {
            Outcome stopped = server.interrupt();

            assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), registryPort()).close())
                    .isInstanceOf(ConnectException.class);
            assertThat(stopped.out() + stopped.err() + Files.readString(file.resolveSibling("server.log")))
                    .doesNotContain(before.getProperty("registry.auth").replace("raven:", ""), "PRIVATE KEY");

            server = new RavenProcess(folder, "serve broker --host 127.0.0.1");
            server.awaitOutput("Connect with");

            assertThat(settings()).isEqualTo(before);
            assertThat(Outcome.of("runs", "--properties", file).succeeded().out())
                    .contains("job");
            KafkaLog.connect(local.keys().config()).close();
        }
    }

    private int registryPort() throws IOException {
        return URI.create(settings().getProperty("registry")).getPort();
    }

    private Properties settings() throws IOException {
        Properties settings = new Properties();
        try (Reader text = Files.newBufferedReader(file)) {
            settings.load(text);
        }
        return settings;
    }
}
