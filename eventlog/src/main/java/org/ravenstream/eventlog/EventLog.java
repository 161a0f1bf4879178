package org.ravenstream.eventlog;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.eventlog.wire.RegistryClient;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;

/** A connection to the log, which the services of one process share. Thread-safe. */
public final class EventLog implements AutoCloseable {
    /** A fetch returns as soon as there are records, but until then the consumer's other requests queue behind it. */
    private static final Duration QUICK_FETCH = Duration.ofMillis(250);

    private static final Duration IDLE_FETCH = Duration.ofSeconds(3);

    private final LogConfig config;
    private final Cluster cluster;
    private final RegistryClient registry;
    private final Codecs codecs;
    private final String identity;
    private final KafkaProducer<String, byte[]> producer;

    private EventLog(LogConfig config, Cluster cluster) {
        this.config = config;
        this.cluster = cluster;
        identity = config.prefix() + "." + cluster.id();
        registry = new RegistryClient(config);
        registry.checkReachable();
        codecs = new Codecs(config, registry);
        cluster.create(Topics.ALL);
        producer = new KafkaProducer<>(
                config.clientSettings(Map.of(
                        ProducerConfig.ACKS_CONFIG, "all",
                        ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4",
                        ProducerConfig.BATCH_SIZE_CONFIG, 1 << 18)),
                new StringSerializer(),
                new ByteArraySerializer());
    }

    /** Checks that the broker and the registry answer, and creates any missing topics. */
    public static EventLog connect(LogConfig config) {
        Cluster cluster = new Cluster(config);
        try {
            return new EventLog(config, cluster);
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** Throws {@link UnavailableException} unless the broker and the registry both answer. */
    public void checkReachable() {
        cluster.id();
        registry.checkReachable();
    }

    public LogConfig config() {
        return config;
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Names this log among all others, for local state that is derived from it. */
    public String identity() {
        return identity;
    }

    public Codecs codecs() {
        return codecs;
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

    /** Starts writing a tombstone, after which compaction removes a key's records. */
    public Future<RecordMetadata> erase(Topic<?> topic, int partition, String key) {
        return producer.send(new ProducerRecord<>(config.nameOf(topic), partition, key, null));
    }

    public int partitionCount(Topic<?> topic) {
        return topic.fixedPartitions()
                .orElseGet(() -> producer.partitionsFor(config.nameOf(topic)).size());
    }

    /** A reader that reports the records it cannot use as dead letters, under the name {@code consumer}. */
    public LogReader reader(String consumer) {
        return new LogReader(this, consumer, QUICK_FETCH, letter -> publish(Topics.DEAD_LETTERS, letter));
    }

    /** The same for a service that catches up once and then only polls. It costs less while nothing happens. */
    public LogReader follower(String consumer) {
        return new LogReader(this, consumer, IDLE_FETCH, letter -> publish(Topics.DEAD_LETTERS, letter));
    }

    /** A reader that writes nothing, and skips the records it cannot use. */
    public LogReader viewer() {
        return new LogReader(this, "viewer", QUICK_FETCH, letter -> {});
    }

    /** A {@link #follower} that writes nothing. */
    public LogReader silentFollower() {
        return new LogReader(this, "viewer", IDLE_FETCH, letter -> {});
    }

    /** A consumer of committed records that belongs to no group. */
    public KafkaConsumer<String, byte[]> consumer(int recordsPerPoll) {
        return consumer(recordsPerPoll, QUICK_FETCH);
    }

    KafkaConsumer<String, byte[]> consumer(int recordsPerPoll, Duration fetchWait) {
        return new KafkaConsumer<>(
                config.clientSettings(Map.of(
                        ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                        "read_committed",
                        ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                        "earliest",
                        ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                        false,
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                        (int) fetchWait.toMillis(),
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                        recordsPerPoll)),
                new StringDeserializer(),
                new ByteArrayDeserializer());
    }

    public RecordMetadata await(Future<RecordMetadata> write) {
        return cluster.await(write);
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
        cluster.close();
    }
}
