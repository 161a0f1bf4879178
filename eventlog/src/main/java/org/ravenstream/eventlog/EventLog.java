package org.ravenstream.eventlog;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.eventlog.wire.RegistryClient;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;

/** A connection to the log, which the services of one process share. Thread-safe. */
public final class EventLog implements AutoCloseable {
    private static final int PARTITIONS = 2;
    private static final int REACH_TIMEOUT_MS = 10_000;

    private final LogConfig config;
    private final Codecs codecs;
    private final Admin admin;
    private final KafkaProducer<String, byte[]> producer;

    private EventLog(LogConfig config, Codecs codecs, Admin admin) {
        this.config = config;
        this.codecs = codecs;
        this.admin = admin;
        producer = new KafkaProducer<>(
                config.clientSettings(Map.of(
                        ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4", ProducerConfig.BATCH_SIZE_CONFIG, 1 << 18)),
                new StringSerializer(),
                new ByteArraySerializer());
    }

    /** Checks that the broker and the registry answer, and creates any missing topics. */
    public static EventLog connect(LogConfig config) {
        Admin admin = reachBroker(config);
        RegistryClient registry = new RegistryClient(config.registry());
        EventLog log = new EventLog(config, new Codecs(config, registry), admin);
        try {
            registry.checkReachable();
            log.create(Topics.ALL);
            return log;
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    private static Admin reachBroker(LogConfig config) {
        Admin admin = null;
        try {
            admin = Admin.create(config.clientSettings(Map.of()));
            Uninterruptibles.getUninterruptibly(
                    admin.describeCluster().clusterId(), REACH_TIMEOUT_MS, TimeUnit.MILLISECONDS);
            return admin;
        } catch (KafkaException | ExecutionException | TimeoutException e) {
            if (admin != null) {
                admin.close(Duration.ZERO);
            }
            throw new UnavailableException(
                    "no Kafka broker answers at " + config.bootstrap()
                            + "; check that it is running, and that --bootstrap gives its host:port",
                    e);
        }
    }

    public LogConfig config() {
        return config;
    }

    /** Names this log among all others, for local state that is derived from it. */
    public String identity() {
        return config.prefix() + "." + await(admin.describeCluster().clusterId());
    }

    public Codecs codecs() {
        return codecs;
    }

    /** Creates those of these topics that do not exist. */
    public void create(List<Topic<?>> topics) {
        Set<String> existing = await(admin.listTopics().names());
        List<NewTopic> missing = topics.stream()
                .filter(topic -> !existing.contains(config.nameOf(topic)))
                .map(this::describe)
                .toList();
        var creations = admin.createTopics(missing);
        for (NewTopic topic : missing) {
            try {
                await(creations.topicId(topic.name()));
            } catch (UnavailableException e) {
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
        }
    }

    private NewTopic describe(Topic<?> topic) {
        Map<String, String> settings = new HashMap<>();
        settings.put(TopicConfig.RETENTION_MS_CONFIG, "-1");
        settings.put(TopicConfig.RETENTION_BYTES_CONFIG, "-1");
        // One clock stamps all heartbeats, so skew between hosts cannot make a worker look dead.
        settings.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, topic.compacted() ? "compact" : "delete");
        if (topic.compacted()) {
            // Otherwise the active segment, which holds all of a small topic, is never cleaned.
            settings.put(
                    TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG,
                    String.valueOf(Duration.ofHours(6).toMillis()));
        } else {
            // Files are deleted on the word of this topic, so it must survive a power cut on a single broker.
            settings.put(TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG, "1");
        }
        Optional<Integer> partitions = Optional.of(topic.fixedPartitions().orElse(PARTITIONS));
        return new NewTopic(config.nameOf(topic), partitions, Optional.empty()).configs(settings);
    }

    /** Writes an event, and waits until the broker has it. */
    public <V extends SpecificRecord> RecordMetadata publish(Topic<V> topic, V event) {
        return await(send(topic.message(event)));
    }

    /** Starts writing an event. */
    public Future<RecordMetadata> send(Message<?> message) {
        int partition = message.partition(partitionCount(message.topic()));
        return producer.send(
                new ProducerRecord<>(config.nameOf(message.topic()), partition, message.key(), codecs.encode(message)));
    }

    int partitionCount(Topic<?> topic) {
        return topic.fixedPartitions()
                .orElseGet(() -> producer.partitionsFor(config.nameOf(topic)).size());
    }

    /** A reader that reports the records it cannot use as dead letters, under the name {@code consumer}. */
    public LogReader reader(String consumer) {
        return new LogReader(this, consumer, letter -> publish(Topics.DEAD_LETTERS, letter));
    }

    /** A reader that writes nothing, and skips the records it cannot use. */
    public LogReader viewer() {
        return new LogReader(this, "viewer", letter -> {});
    }

    public <T> T await(Future<T> request) {
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(request));
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new UnavailableException(
                    "the Kafka broker at " + config.bootstrap() + " failed a request: " + Reasons.of(cause), cause);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
        admin.close(Duration.ZERO);
    }
}
