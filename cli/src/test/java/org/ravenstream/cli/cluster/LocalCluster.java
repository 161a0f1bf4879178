package org.ravenstream.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.cli.Outcome;
import org.ravenstream.cli.Raven;
import org.ravenstream.cli.RavenProcess;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.kafka.Cluster;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.StoredFile;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine;

/**
 * A cluster of plain processes on loopback: brokers behind TLS and SASL, a registry behind a password, and the
 * services of docker-compose.yml, set by their environment. The test's own commands use a properties file.
 */
public final class LocalCluster implements AutoCloseable {
    public static final String SECRET = "s3cret-of-the-lab";
    public static final List<String> SERVICES = List.of("producer", "coordinator", "trainer", "sampler", "evaluator");

    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private final Path folder;
    private final Map<String, String> settings = new TreeMap<>();
    private final Map<String, RavenProcess> processes = new LinkedHashMap<>();
    private KafkaLog log;
    private LiveLog live;

    public LocalCluster(Path folder) {
        this.folder = folder;
    }

    public void boot(int brokers) throws Exception {
        Path keys = makeKeys();
        List<Ports> ports = new ArrayList<>();
        while (ports.size() < brokers) {
            ports.add(Ports.ANY.orFree());
        }
        String login = "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"lab\" password=\""
                + SECRET + "\"";
        Map<String, String> tls = Map.of(
                "ssl.truststore.location",
                keys.toString(),
                "ssl.truststore.password",
                SECRET,
                "ssl.truststore.type",
                "PKCS12");
        for (int node = 0; node < brokers; node++) {
            Map<String, String> broker = nodeSettings(node, ports);
            broker.putAll(tls);
            broker.putAll(Map.of(
                    "ssl.keystore.location",
                    keys.toString(),
                    "ssl.keystore.password",
                    SECRET,
                    "ssl.keystore.type",
                    "PKCS12",
                    "sasl.enabled.mechanisms",
                    "PLAIN",
                    "sasl.mechanism.inter.broker.protocol",
                    "PLAIN",
                    "listener.name.sasl_ssl.plain.sasl.jaas.config",
                    login + " user_lab=\"" + SECRET + "\";"));
            save(broker, "broker-" + node + ".properties");
            start("broker-" + node);
        }
        tls.forEach((key, value) -> settings.put("kafka." + key, value));
        settings.putAll(Map.of(
                "bootstrap",
                ports.stream().map(Ports::bootstrap).collect(joining(",")),
                "registry",
                ports.get(0).registryAddress().toString(),
                "registry.auth",
                "lab:" + SECRET,
                "store",
                store().toString(),
                "partitions",
                "3",
                "replication",
                String.valueOf(brokers),
                "kafka.security.protocol",
                "SASL_SSL",
                "kafka.sasl.mechanism",
                "PLAIN",
                "kafka.sasl.jaas.config",
                login + ";"));
        save(settings, "lab.properties");
        LogConfig config = CommandLine.populateCommand(
                        new WorkspaceOptions(), "--properties", properties().toString())
                .cluster()
                .orElseThrow();
        try (Cluster cluster = new Cluster(config)) {
            await().atMost(PATIENCE).ignoreExceptions().until(() -> {
                cluster.createJournal("all-brokers-are-up");
                return true;
            });
        }
        start("registry").awaitOutput("Serving");
        log = KafkaLog.connect(config);
        live = new LiveLog(log);
        for (String service : SERVICES) {
            start(service);
        }
    }

    private static Map<String, String> nodeSettings(int node, List<Ports> all) {
        Ports own = all.get(node);
        Map<String, String> broker = new HashMap<>();
        broker.put("node.id", String.valueOf(node));
        broker.put(
                "listeners", "SASL_SSL://" + own.bootstrap() + ",CONTROLLER://" + Ports.HOST + ":" + own.controller());
        broker.put("listener.security.protocol.map", "SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT");
        broker.put("inter.broker.listener.name", "SASL_SSL");
        broker.put(
                "controller.quorum.voters",
                IntStream.range(0, all.size())
                        .mapToObj(i -> i + "@" + Ports.HOST + ":" + all.get(i).controller())
                        .collect(joining(",")));
        broker.put("offsets.topic.replication.factor", String.valueOf(all.size()));
        broker.put("transaction.state.log.replication.factor", String.valueOf(all.size()));
        broker.put("transaction.state.log.min.isr", String.valueOf(all.size() / 2 + 1));
        broker.put("broker.session.timeout.ms", all.size() == 1 ? "2000" : "6000");
        return broker;
    }

    private Path makeKeys() throws Exception {
        Path keys = folder.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair -keyalg EC -dname CN=lab -ext SAN=ip:127.0.0.1 -storepass".split(" ")));
        command.addAll(List.of(SECRET, "-keystore", keys.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return keys;
    }

    private void save(Map<String, String> values, String name) throws IOException {
        Properties properties = new Properties();
        properties.putAll(values);
        try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
            properties.store(out, null);
        }
    }

    /** Starts {@code broker-N}, {@code registry}, or a service, whose name may end in a dash and a number. */
    public RavenProcess start(String name) throws IOException {
        String role = name.replaceFirst("-.*", "");
        return switch (role) {
            case "broker" -> start(name, Node.class, List.of(name, name + ".properties"));
            case "registry" -> start(name, Raven.class, List.of("serve", "registry"));
            default -> start(name, Raven.class, composeCommand(role));
        };
    }

    public RavenProcess start(String name, Class<?> main, List<String> arguments) throws IOException {
        Map<String, String> environment = new HashMap<>();
        settings.forEach((key, value) ->
                environment.put("RAVEN_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        processes.put(name, new RavenProcess(folder, main, arguments, environment));
        return processes.get(name);
    }

    private static List<String> composeCommand(String service) throws IOException {
        Object compose =
                new Yaml().load(Files.readString(Path.of(System.getProperty("raven.root"), "docker-compose.yml")));
        return new ObjectMapper()
                .valueToTree(compose)
                .requiredAt("/services/" + service + "/command")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    public RavenProcess process(String name) {
        return processes.get(name);
    }

    /** Runs a command in this JVM. */
    public Outcome run(String command, Object... more) {
        return Outcome.of(
                Stream.of(Stream.of(command.split(" ")), Stream.of(more), Stream.of("--properties", properties()))
                        .flatMap(Function.identity())
                        .toArray());
    }

    public void awaitThat(String what, BooleanSupplier condition) {
        await(what)
                .atMost(PATIENCE)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .until(() -> {
                    live.poll((run, metrics) -> {});
                    return condition.getAsBoolean();
                });
    }

    public TrainedRun named(String name) {
        live.catchUp();
        return (TrainedRun) live.named(name);
    }

    /** Waits until a run has finished or failed. */
    public RunStatus awaitEnd(TrainedRun run) {
        awaitThat(
                run.name() + " ends",
                () -> Set.of(RunStatus.State.FINISHED, RunStatus.State.FAILED)
                        .contains(live.status(run).state()));
        return live.status(run);
    }

    /** The name of the process that a worker is in. */
    public String hostOf(String worker) {
        long pid = live.state()
                .workers()
                .beating(Instant.EPOCH)
                .filter(beat -> beat.getWorker().equals(worker))
                .findFirst()
                .orElseThrow()
                .getProcess();
        return processes.entrySet().stream()
                .filter(entry -> entry.getValue().pid() == pid)
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    public void awaitWorkers(Role role, int count) {
        awaitThat(
                count + " of " + role,
                () -> live.state().workers().alive(role, Instant.now()).size() == count);
    }

    /** Digests of every checkpoint's weights, the last samples and completions, and all figures. */
    public Map<String, String> fingerprint(TrainedRun run) throws IOException {
        Map<String, String> parts = new TreeMap<>();
        CheckpointStore store = DirectoryStore.open(store());
        for (Manifest checkpoint : run.checkpoints().values()) {
            for (StoredFile file : List.of(checkpoint.getWeights(), checkpoint.getAveraged())) {
                parts.put(
                        file.getLocation().replaceFirst("[^/]*/[^/]*/", ""),
                        digest(store.read(file, InputStream::readAllBytes)));
            }
        }
        Path samples = folder.resolve("samples.npy");
        Path completions = folder.resolve("completions.npy");
        Path metrics = folder.resolve("metrics.csv");
        run("export " + run.name(), "--samples", samples, "--completions", completions, "--metrics", metrics)
                .succeeded();
        parts.put("samples", digest(Files.readAllBytes(samples)));
        parts.put("completions", digest(Files.readAllBytes(completions)));
        List<String> figures = Files.readAllLines(metrics).stream()
                .filter(line -> !line.contains(",trainer,"))
                .map(line -> line.substring(line.indexOf(',')))
                .toList();
        parts.put(figures.size() + " figures", digest(figures.toString().getBytes(UTF_8)));
        return parts;
    }

    private static String digest(byte[] bytes) {
        return Hashing.sha256().hashBytes(bytes).toString();
    }

    public LiveLog live() {
        return live;
    }

    public KafkaLog log() {
        return log;
    }

    public Path store() {
        return folder.resolve("store");
    }

    public Path properties() {
        return folder.resolve("lab.properties");
    }

    @Override
    public void close() {
        if (live != null) {
            live.close();
            log.close();
        }
        processes.values().forEach(RavenProcess::close);
    }
}
