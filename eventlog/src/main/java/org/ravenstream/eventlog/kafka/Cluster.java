package org.ravenstream.eventlog.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Administers the brokers' topics. Thread-safe. */
public final class Cluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final Duration REACH_TIMEOUT = Duration.ofSeconds(10);
    private static final int PROBE_MILLIS = 2000;

    /** One of the log's topics. {@code written} counts offsets, so also records that were compacted away. */
    public record TopicSummary(String name, int partitions, int replicas, long written) {}

    private final LogConfig config;
    private final Admin admin;

    /** Connects to nothing yet. */
    public Cluster(LogConfig config) {
        this.config = config;
        try {
            admin = Admin.create(config.clientSettings(Map.of()));
        } catch (KafkaException e) {
            // Other causes, such as the JAAS parser's, may quote a secret.
            Throwable cause = Throwables.getRootCause(e);
            boolean quotable = cause instanceof ConfigException || cause instanceof FileSystemException;
            throw new InvalidInputException("cannot make a Kafka client for " + config.bootstrap() + ": "
                    + (quotable ? Reasons.of(cause) : "a SASL or TLS setting is malformed")
                    + "; check --bootstrap and the kafka.* settings");
        }
    }

    /** The cluster's id. Asking for it proves that a broker answers. */
    public String id() {
        try {
            return requireNonNull(
                    Uninterruptibles.getUninterruptibly(admin.describeCluster().clusterId(), REACH_TIMEOUT));
        } catch (ExecutionException | TimeoutException e) {
            throwIfRefusal(e, "us");
            throw new UnavailableException(
                    "no Kafka broker answers at " + config.bootstrap()
                            + "; check that it is running, and --bootstrap and any kafka.* settings",
                    e);
        }
    }

    /** Whether a broker's port is open. One that does not answer then is busy rather than down. */
    boolean isListening() {
        for (String broker : Splitter.on(',').trimResults().split(config.bootstrap())) {
            try (Socket socket = new Socket()) {
                HostAndPort address = HostAndPort.fromString(broker);
                socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), PROBE_MILLIS);
                return true;
            } catch (IOException | IllegalArgumentException e) {
                LOG.debug("{} is not listening", broker, e);
            }
        }
        return false;
    }

    public boolean has(Topic<?> topic) {
        return await(admin.listTopics().names()).contains(config.nameOf(topic));
    }

    /** Creates those of these topics that do not exist. */
    public void create(List<Topic<?>> topics) {
        Set<String> existing = await(admin.listTopics().names());
        Map<String, Future<Uuid>> creations = new TreeMap<>();
        for (Topic<?> topic : topics) {
            String name = config.nameOf(topic);
            if (!existing.contains(name)) {
                creations.put(
                        name, start(name, topic.fixedPartitions().orElse(config.partitions()), topic.compacted()));
            }
        }
        creations.forEach(this::awaitCreation);
        // Once for a log, rather than by each command that ever opens it.
        if (creations.containsKey(config.nameOf(Topics.RUNS))) {
            config.topics().risks().forEach(risk -> LOG.warn("{}", risk));
        }
    }

    /** Creates a topic outside the catalogue, with one partition that is never compacted, unless it exists. */
    public void createJournal(String name) {
        if (!await(admin.listTopics().names()).contains(name)) {
            awaitCreation(name, start(name, 1, false));
        }
    }

    private Future<Uuid> start(String name, int partitions, boolean compacted) {
        Map<String, String> settings = new HashMap<>(config.durabilitySettings());
        settings.put(TopicConfig.RETENTION_MS_CONFIG, "-1");
        settings.put(TopicConfig.RETENTION_BYTES_CONFIG, "-1");
        // One clock stamps all heartbeats, so skew between hosts cannot make a worker look dead.
        settings.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, compacted ? "compact" : "delete");
        if (compacted) {
            // Otherwise the active segment, which holds all of a small topic, is never cleaned.
            settings.put(
                    TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG,
                    String.valueOf(Duration.ofHours(6).toMillis()));
        } else {
            // Files are deleted on the word of such a topic, so it must survive a power cut on a single broker.
            settings.put(TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG, "1");
        }
        Optional<Short> replicas =
                config.replication().stream().mapToObj(count -> (short) count).findFirst();
        NewTopic topic = new NewTopic(name, Optional.of(partitions), replicas)
                .configs(config.topics().appliedTo(settings));
        return admin.createTopics(List.of(topic)).topicId(name);
    }

    private void awaitCreation(String name, Future<Uuid> creation) {
        try {
            await(creation, "to create the topic " + name);
        } catch (UnavailableException e) {
            if (e.getCause() instanceof InvalidReplicationFactorException) {
                throw new UnavailableException(
                        "too few brokers are up to hold " + config.replication().orElse(1)
                                + " replicas of a new topic; start them, or lower --replication");
            }
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    /** A refusal only warns. Were it fatal, one deleted dataset would end every later coordinator of the log. */
    public void delete(Topic<?> topic) {
        String name = config.nameOf(topic);
        try {
            if (has(topic)) {
                await(
                        admin.deleteTopics(List.of(name)).all().thenApply(unused -> topic),
                        "to delete the topic " + name);
            }
        } catch (RefusedException e) {
            LOG.warn("{}. Its records stay", e.getMessage());
        } catch (UnavailableException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw e;
            }
        }
    }

    /** The topics with the log's prefix, by name. */
    public List<TopicSummary> describe() {
        List<String> names = await(admin.listTopics().names()).stream()
                .filter(name -> name.startsWith(config.prefix() + "."))
                .toList();
        return new TreeMap<>(await(admin.describeTopics(names).allTopicNames()))
                .values().stream().map(this::summarise).toList();
    }

    private TopicSummary summarise(TopicDescription topic) {
        Map<TopicPartition, Long> ends = ends(
                Lists.transform(topic.partitions(), part -> new TopicPartition(topic.name(), part.partition())),
                IsolationLevel.READ_UNCOMMITTED);
        long written = ends.values().stream().mapToLong(Long::longValue).sum();
        return new TopicSummary(
                topic.name(), ends.size(), topic.partitions().get(0).replicas().size(), written);
    }

    /** For each partition, the offset after the last record that a reader of this kind gets. */
    Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions, IsolationLevel isolation) {
        return Maps.transformValues(
                await(admin.listOffsets(
                                Maps.toMap(partitions, unused -> OffsetSpec.latest()),
                                new ListOffsetsOptions(isolation))
                        .all()),
                end -> end.offset());
    }

    /** Waits for any request to these brokers. */
    public <T> T await(Future<T> request) {
        return await(request, "us");
    }

    private <T> T await(Future<T> request, String refusedWhat) {
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(request));
        } catch (ExecutionException e) {
            throwIfRefusal(e, refusedWhat);
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new UnavailableException(
                    "the Kafka broker at " + config.bootstrap() + " failed a request: " + Reasons.of(cause), cause);
        }
    }

    private void throwIfRefusal(Exception failure, String what) {
        RefusedException.behind(failure, "the Kafka broker at " + config.bootstrap() + " refused " + what)
                .ifPresent(refusal -> {
                    throw refusal;
                });
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
