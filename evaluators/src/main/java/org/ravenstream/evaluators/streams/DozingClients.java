package org.ravenstream.evaluators.streams;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/**
 * Kafka's usual clients, except that an idle application polls rarely. A long {@code poll.ms} would be simpler, but
 * Kafka Streams commits only between polls, so it would delay the last figures of every checkpoint.
 */
record DozingClients(Activity activity) implements KafkaClientSupplier {
    /** A record ends it at once, but a shutdown waits for it. */
    private static final Duration DOZE = Duration.ofSeconds(1);

    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> settings) {
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
            private boolean hadWork;

            @Override
            public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
                // The last poll's records may have taken long, and their figures are not committed yet.
                if (hadWork) {
                    activity.note();
                }
                ConsumerRecords<byte[], byte[]> records =
                        super.poll(!timeout.isZero() && activity.hasCeased() ? DOZE : timeout);
                // Partitions are paused while their state is restored, and resumed only between polls.
                hadWork = !records.isEmpty() || !paused().isEmpty();
                return records;
            }
        };
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> settings) {
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> settings) {
        return getRestoreConsumer(settings);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> settings) {
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public Admin getAdmin(Map<String, Object> settings) {
        return Admin.create(settings);
    }
}
