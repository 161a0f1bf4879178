package org.ravenstream.eventlog.kafka;

import com.google.common.util.concurrent.Futures;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Cursor;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.Place;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.eventlog.wire.SchemaRegistry;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;

/** A connection to a Kafka cluster and its schema registry. */
public final class KafkaLog implements EventLog {
    private static final int TRIES_WHILE_BUSY = 6;

    private final LogConfig config;
    private final Cluster cluster;
    private final RegistryClient registry;
    private final Refusals refusals;
    private final Codecs codecs;
    private final String identity;
    private final KafkaProducer<String, byte[]> producer;

    private KafkaLog(LogConfig config, Cluster cluster) {
        this.config = config;
        this.cluster = cluster;
        identity = config.prefix() + "." + cluster.id();
        registry = new RegistryClient(config);
        registry.checkReachable();
        refusals = new Refusals(config.bootstrap());
        codecs = new Codecs(config::nameOf, new WatchedRegistry(registry, refusals));
        cluster.create(Topics.ALL);
        producer = new KafkaProducer<>(
                config.clientSettings(Map.of(
                        ProducerConfig.ACKS_CONFIG, "all",
                        ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4",
                        ProducerConfig.BATCH_SIZE_CONFIG, 1 << 18)),
                new StringSerializer(),
                new ByteArraySerializer());
    }

    private record WatchedRegistry(SchemaRegistry registry, Refusals refusals) implements SchemaRegistry {
        @Override
        public int register(String subject, Schema schema) {
            return refusals.watching(() -> registry.register(subject, schema));
        }

        @Override
        public Optional<Schema> find(int id) {
            return refusals.watching(() -> registry.find(id));
        }
    }

    /** Checks that the broker and the registry answer, and creates any missing topics. */
    public static KafkaLog connect(LogConfig config) {
        Cluster cluster = new Cluster(config);
        try {
            return connectPatiently(config, cluster);
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** Jobs that start together keep a broker busy with handshakes, and one that gave up would lose its allocation. */
    private static KafkaLog connectPatiently(LogConfig config, Cluster cluster) {
        for (int tries = 1; ; tries++) {
            try {
                return new KafkaLog(config, cluster);
            } catch (UnavailableException e) {
                boolean isSlow =
                        e.getCause() instanceof TimeoutException || e.getCause() instanceof HttpTimeoutException;
                if (tries == TRIES_WHILE_BUSY || !isSlow || !cluster.isListening()) {
                    throw e;
                }
            }
        }
    }

    public LogConfig config() {
        return config;
    }

    public Cluster cluster() {
        return cluster;
    }

    @Override
    public String identity() {
        return identity;
    }

    @Override
    public Codecs codecs() {
        return codecs;
    }

    @Override
    public void checkReachable() {
        refusals.watch(() -> {
            cluster.id();
            registry.checkReachable();
        });
    }

    @Override
    public Optional<RefusedException> refusal() {
        return refusals.first();
    }

    /** For the failure of a client that was made elsewhere: a refusal behind it counts as this log's. */
    public void throwIfRefusalIsBehind(Throwable failure) {
        refusals.throwIfBehind(failure);
    }

    @Override
    public void create(List<Topic<?>> topics) {
        refusals.watch(() -> cluster.create(topics));
    }

    @Override
    public boolean has(Topic<?> topic) {
        return refusals.watching(() -> cluster.has(topic));
    }

    @Override
    public void delete(Topic<?> topic) {
        cluster.delete(topic);
    }

    @Override
    public int partitionCount(Topic<?> topic) {
        return topic.fixedPartitions()
                .orElseGet(() -> refusals.watching(() -> producer.partitionsFor(config.nameOf(topic)))
                        .size());
    }

    @Override
    public Future<Place> write(Topic<?> topic, int partition, String key, byte @Nullable [] value) {
        return Futures.lazyTransform(
                refusals.watching(
                        () -> producer.send(new ProducerRecord<>(config.nameOf(topic), partition, key, value))),
                written -> new Place(new Partition(written.topic(), written.partition()), written.offset()));
    }

    @Override
    public Place await(Future<Place> write) {
        return refusals.watching(() -> cluster.await(write));
    }

    @Override
    public Cursor cursor(Cursor.Use use) {
        return new KafkaCursor(config, use, cluster, refusals);
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
        cluster.close();
    }

    @Override
    public String toString() {
        return "the Kafka broker at " + config.bootstrap();
    }
}
