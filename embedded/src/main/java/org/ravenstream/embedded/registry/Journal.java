package org.ravenstream.embedded.registry;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The registry's changes, kept in a Kafka topic as JSON. */
final class Journal implements AutoCloseable {
    /** A new version of a subject if it has a schema, and otherwise a new compatibility level. */
    record Change(
            String subject,
            @Nullable String schema,
            @Nullable Compatibility level) {}

    private static final TopicPartition PARTITION = new TopicPartition("_schemas.embedded", 0);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, Object> client;
    private final KafkaProducer<byte[], byte[]> producer;

    Journal(String bootstrap) throws IOException {
        client = Map.of("bootstrap.servers", bootstrap);
        try (Admin admin = Admin.create(client)) {
            if (!await(admin.listTopics().names()).contains(PARTITION.topic())) {
                NewTopic topic = new NewTopic(PARTITION.topic(), 1, (short) 1)
                        .configs(Map.of(
                                TopicConfig.RETENTION_MS_CONFIG,
                                "-1",
                                TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG,
                                "1"));
                await(admin.createTopics(List.of(topic)).topicId(topic.name()));
            }
        }
        producer = new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer());
    }

    List<Change> readAll() throws IOException {
        List<Change> changes = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(client, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(PARTITION));
            consumer.seekToEnd(List.of(PARTITION));
            long end = consumer.position(PARTITION);
            consumer.seek(PARTITION, 0);
            while (consumer.position(PARTITION) < end) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    changes.add(JSON.readValue(record.value(), Change.class));
                }
            }
        }
        return changes;
    }

    void append(Change change) throws IOException {
        await(producer.send(new ProducerRecord<>(PARTITION.topic(), JSON.writeValueAsBytes(change))));
    }

    private static <T> T await(Future<T> request) throws IOException {
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(request));
        } catch (ExecutionException e) {
            throw new IOException("the broker failed a request: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
    }
}
