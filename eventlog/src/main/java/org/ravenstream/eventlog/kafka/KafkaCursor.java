package org.ravenstream.eventlog.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.ravenstream.eventlog.Cursor;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.Place;

/** A consumer that belongs to no group. */
final class KafkaCursor implements Cursor {
    /** A fetch returns as soon as there are records, but until then the consumer's other requests queue behind it. */
    private static final int QUICK_FETCH_MS = 250;

    private static final int IDLE_FETCH_MS = 3000;

    private final KafkaConsumer<String, byte[]> consumer;

    private final Cluster cluster;
    private final Refusals refusals;

    KafkaCursor(LogConfig config, Use use, Cluster cluster, Refusals refusals) {
        this.cluster = cluster;
        this.refusals = refusals;
        consumer = new KafkaConsumer<>(
                config.clientSettings(Map.of(
                        ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                        "read_committed",
                        ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                        "earliest",
                        ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                        false,
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                        use == Use.READING ? IDLE_FETCH_MS : QUICK_FETCH_MS,
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                        use == Use.SEEKING ? 16 : 10_000)),
                new StringDeserializer(),
                new ByteArrayDeserializer());
    }

    @Override
    public void add(Partition partition) {
        consumer.assign(Set.copyOf(Sets.union(consumer.assignment(), Set.of(ofKafka(partition)))));
    }

    @Override
    public void seek(Partition partition, long offset) {
        consumer.seek(ofKafka(partition), offset);
    }

    @Override
    public long position(Partition partition) {
        return ask(() -> consumer.position(ofKafka(partition)));
    }

    @Override
    public Map<Partition, Long> ends() {
        // Not by the consumer, whose question would queue behind its fetch.
        return refusals
                .watching(() -> cluster.ends(consumer.assignment(), IsolationLevel.READ_COMMITTED))
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        end -> new Partition(end.getKey().topic(), end.getKey().partition()), Map.Entry::getValue));
    }

    @Override
    public long offsetAt(Partition partition, Instant time, Duration patience) {
        TopicPartition own = ofKafka(partition);
        OffsetAndTimestamp found = ask(() -> consumer.offsetsForTimes(Map.of(own, time.toEpochMilli()), patience))
                .get(own);
        return found != null
                ? found.offset()
                : requireNonNull(
                        ask(() -> consumer.endOffsets(List.of(own), patience)).get(own));
    }

    @Override
    public List<LogRecord> poll(Duration patience) {
        List<LogRecord> records = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : fetch(patience)) {
            records.add(new LogRecord(
                    new Place(new Partition(record.topic(), record.partition()), record.offset()),
                    Instant.ofEpochMilli(record.timestamp()),
                    record.key(),
                    record.value()));
        }
        return records;
    }

    private ConsumerRecords<String, byte[]> fetch(Duration patience) {
        try {
            return refusals.watching(() -> consumer.poll(patience));
        } catch (WakeupException woken) {
            return ConsumerRecords.empty();
        }
    }

    @Override
    public void wake() {
        consumer.wakeup();
    }

    private <T> T ask(Supplier<T> request) {
        try {
            return refusals.watching(request);
        } catch (WakeupException meantForAPollThatHadEnded) {
            return ask(request);
        }
    }

    private static TopicPartition ofKafka(Partition partition) {
        return new TopicPartition(partition.topic(), partition.number());
    }

    @Override
    public void close() {
        // There are no offsets to commit, and a goodbye would wait for the pending fetch.
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
