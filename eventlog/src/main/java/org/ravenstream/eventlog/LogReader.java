package org.ravenstream.eventlog;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.ravenstream.eventlog.wire.AvroSerde;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.events.DeadLetter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads topics from their start, committed records only, and hands each event to the topic's handlers. A handler
 * refuses an event by throwing {@link IllegalArgumentException}. A reader belongs to one thread.
 */
public final class LogReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LogReader.class);
    private static final Duration STALL_LIMIT = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(20);

    private final EventLog log;
    private final String name;
    private final Consumer<DeadLetter> deadLetters;
    private final KafkaConsumer<String, byte[]> consumer;
    private final Map<String, List<Consumer<ConsumerRecord<String, byte[]>>>> handlersByTopic = new HashMap<>();
    /** Fetched but not yet handled, so that an outage of the registry in the middle of a batch loses nothing. */
    private final Deque<ConsumerRecord<String, byte[]>> fetched = new ArrayDeque<>();

    LogReader(EventLog log, String name, Duration fetchWait, Consumer<DeadLetter> deadLetters) {
        this.log = log;
        this.name = name;
        this.deadLetters = deadLetters;
        consumer = log.consumer(10_000, fetchWait);
    }

    public <V extends SpecificRecord> void on(Topic<V> topic, Consumer<V> handler) {
        onTimed(topic, (event, time) -> handler.accept(event));
    }

    /** Also passes on the time at which the broker took each event. */
    public <V extends SpecificRecord> void onTimed(Topic<V> topic, BiConsumer<V, Instant> handler) {
        onRecord(topic, decoding(topic, handler));
    }

    public <V extends SpecificRecord> void onPartition(Topic<V> topic, int partition, Consumer<V> handler) {
        subscribe(topic, IntStream.of(partition), decoding(topic, (event, time) -> handler.accept(event)));
    }

    /** Passes on records as they are, tombstones included. */
    public void onRecord(Topic<?> topic, Consumer<ConsumerRecord<String, byte[]>> handler) {
        subscribe(topic, IntStream.range(0, log.partitionCount(topic)), handler);
    }

    private <V extends SpecificRecord> Consumer<ConsumerRecord<String, byte[]>> decoding(
            Topic<V> topic, BiConsumer<V, Instant> handler) {
        AvroSerde<V> serde = log.codecs().of(topic);
        return record -> {
            if (record.value() != null) {
                handler.accept(serde.decode(record.value()), Instant.ofEpochMilli(record.timestamp()));
            }
        };
    }

    private void subscribe(Topic<?> topic, IntStream partitions, Consumer<ConsumerRecord<String, byte[]>> handler) {
        String topicName = log.config().nameOf(topic);
        handlersByTopic.computeIfAbsent(topicName, unused -> new ArrayList<>()).add(handler);
        Set<TopicPartition> assigned = new HashSet<>(consumer.assignment());
        partitions.forEach(partition -> assigned.add(new TopicPartition(topicName, partition)));
        consumer.assign(assigned);
    }

    /** Handles the events that are there or arrive within the time, and says whether there were any. */
    public boolean poll(Duration patience) {
        if (fetched.isEmpty()) {
            consumer.poll(patience).forEach(fetched::add);
        }
        boolean any = !fetched.isEmpty();
        while (!fetched.isEmpty()) {
            deliver(fetched.element());
            fetched.remove();
        }
        return any;
    }

    /** Handles every event that was written before this call. */
    public void catchUp() {
        readUpTo(consumer.endOffsets(consumer.assignment()));
    }

    /** Handles events up to and including one that was just written. */
    public void readThrough(RecordMetadata written) {
        readUpTo(Map.of(new TopicPartition(written.topic(), written.partition()), written.offset() + 1));
    }

    private void readUpTo(Map<TopicPartition, Long> ends) {
        int idlePolls = 0;
        while (!fetched.isEmpty()
                || ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            idlePolls = poll(POLL) ? 0 : idlePolls + 1;
            if (idlePolls > STALL_LIMIT.dividedBy(POLL)) {
                throw new UnavailableException(
                        "the Kafka broker at " + log.config().bootstrap() + " stopped answering; check that it runs");
            }
        }
    }

    private void deliver(ConsumerRecord<String, byte[]> record) {
        try {
            requireNonNull(handlersByTopic.get(record.topic())).forEach(handler -> handler.accept(record));
        } catch (IllegalArgumentException | InvalidInputException e) {
            DeadLetter letter =
                    new DeadLetter(name, record.topic(), record.partition(), record.offset(), Reasons.of(e), "", 0);
            LOG.info("skipped a record: {}", letter);
            deadLetters.accept(letter);
        }
    }

    @Override
    public void close() {
        // There are no offsets to commit, and a goodbye would wait for the pending fetch.
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
