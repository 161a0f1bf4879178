package org.ravenstream.embedded.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A one-node KRaft cluster on loopback. The caller must make sure that no other uses the directory. */
public final class Broker implements AutoCloseable {
    private static final int NODE = 1;
    private static final String CONTROLLER = "CONTROLLER";

    private final KafkaRaftServer server;

    public Broker(Path directory, Ports ports) throws IOException {
        this(directory, ports, Uuid.randomUuid().toString(), Map.of(), Time.SYSTEM);
    }

    /** A node with other settings, such as one of several, or with another clock. */
    public Broker(Path directory, Ports ports, String clusterId, Map<String, String> overrides, Time clock)
            throws IOException {
        String logs = directory.toAbsolutePath().toString();
        Map<String, String> settings = settings(logs, ports);
        settings.putAll(overrides);
        KafkaConfig config = new KafkaConfig(settings, false);
        if (!Files.exists(directory.resolve("meta.properties"))) {
            format(logs, clusterId, config.nodeId());
        }
        RateMeters.stop();
        server = new KafkaRaftServer(config, clock);
        server.startup();
    }

    private static void format(String logs, String clusterId, int node) throws IOException {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(node)
                    .setClusterId(clusterId)
                    .addDirectory(logs)
                    .setControllerListenerName(CONTROLLER)
                    // Without this the cluster silently lacks transaction.version=2, which exactly-once relies on.
                    .setMetadataLogDirectory(logs)
                    .run();
        } catch (Exception e) {
            throw new IOException("cannot format " + logs, e);
        }
    }

    private static Map<String, String> settings(String logs, Ports ports) {
        String forever = String.valueOf(Integer.MAX_VALUE);
        String controller = Ports.HOST + ":" + ports.controller();
        Map<String, String> settings = new HashMap<>();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", String.valueOf(NODE));
        settings.put("log.dirs", logs);
        settings.put("listeners", "PLAINTEXT://" + ports.bootstrap() + "," + CONTROLLER + "://" + controller);
        settings.put("controller.listener.names", CONTROLLER);
        settings.put("controller.quorum.voters", NODE + "@" + controller);
        settings.put("auto.create.topics.enable", "false");
        for (String topic : List.of("offsets.topic", "transaction.state.log", "share.coordinator.state.topic")) {
            settings.put(topic + ".replication.factor", "1");
            settings.put(topic + ".num.partitions", "1");
        }
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("share.coordinator.state.topic.min.isr", "1");
        // Kafka's default is to forget after seven days.
        settings.put("offsets.retention.minutes", forever);
        // A single node has nobody to wait for, at a start or after a crash.
        settings.put("group.initial.rebalance.delay.ms", "0");
        settings.put("broker.session.timeout.ms", "2000");
        settings.put("broker.heartbeat.interval.ms", "500");
        // Otherwise an idle controller writes and syncs an empty record twice a second.
        settings.put("metadata.max.idle.interval.ms", "0");
        settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(8 << 20));
        settings.put("group.coordinator.threads", "1");
        settings.put("num.io.threads", "4");
        settings.put("num.network.threads", "2");
        return settings;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
