package org.ravenstream.embedded.registry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.kafka.Cluster;

/** The registry's changes, kept in a Kafka topic as JSON. Their order there decides ids, for every instance. */
final class Journal implements AutoCloseable {
    /** A new version of a subject if it has a schema, and otherwise a new compatibility level. */
    record Change(
            String subject,
            @Nullable String schema,
            @Nullable Compatibility level) {}

    static final String TOPIC = "_ravenstream-schemas";

    private static final TopicPartition PARTITION = new TopicPartition(TOPIC, 0);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Cluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    private final KafkaConsumer<byte[], byte[]> consumer;

    Journal(LogConfig config) {
        cluster = new Cluster(config);
        try {
            cluster.id();
            cluster.createJournal(PARTITION.topic());
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
        producer = new KafkaProducer<>(
                config.clientSettings(Map.of()), new ByteArraySerializer(), new ByteArraySerializer());
        consumer = new KafkaConsumer<>(
                config.clientSettings(Map.of(
                        ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest",
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10,
                        ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 30_000)),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        consumer.assign(List.of(PARTITION));
    }

    /** Hands over, in order, the changes that have been written since the last call. */
    void readNew(Consumer<Change> handler) throws IOException {
        while (consumer.position(PARTITION)
                < requireNonNull(consumer.endOffsets(List.of(PARTITION)).get(PARTITION))) {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                handler.accept(parse(record.value()));
            }
        }
    }

    static Change parse(byte[] value) throws IOException {
        return JSON.readValue(value, Change.class);
    }

    void append(Change change) throws IOException {
        cluster.await(producer.send(new ProducerRecord<>(PARTITION.topic(), JSON.writeValueAsBytes(change))));
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
        consumer.close();
        cluster.close();
    }
}
