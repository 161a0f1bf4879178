package org.ravenstream.eventlog;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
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
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

    private final EventLog log;
    private final String name;
    private final Consumer<DeadLetter> deadLetters;
    private final Cursor cursor;
    private final Map<String, List<Consumer<LogRecord>>> handlersByTopic = new HashMap<>();
    /** Fetched but not yet handled, so that an outage of the registry in the middle of a batch loses nothing. */
    private final Deque<LogRecord> fetched = new ArrayDeque<>();

    LogReader(EventLog log, String name, Cursor.Use use, Consumer<DeadLetter> deadLetters) {
        this.log = log;
        this.name = name;
        this.deadLetters = deadLetters;
        cursor = log.cursor(use);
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
    public void onRecord(Topic<?> topic, Consumer<LogRecord> handler) {
        subscribe(topic, IntStream.range(0, log.partitionCount(topic)), handler);
    }

    private <V extends SpecificRecord> Consumer<LogRecord> decoding(Topic<V> topic, BiConsumer<V, Instant> handler) {
        AvroSerde<V> serde = log.codecs().of(topic);
        return record -> {
            byte[] value = record.value();
            if (value != null) {
                handler.accept(serde.decode(value), record.time());
            }
        };
    }

    private void subscribe(Topic<?> topic, IntStream partitions, Consumer<LogRecord> handler) {
        handlersByTopic
                .computeIfAbsent(log.codecs().nameOf(topic), unused -> new ArrayList<>())
                .add(handler);
        partitions.forEach(number -> cursor.add(log.partition(topic, number)));
    }

    /** Handles the events that are there or arrive within the time, and says whether there were any. */
    public boolean poll(Duration patience) {
        if (fetched.isEmpty()) {
            fetched.addAll(cursor.poll(patience));
        }
        boolean any = !fetched.isEmpty();
        while (!fetched.isEmpty()) {
            deliver(fetched.element());
            fetched.remove();
        }
        return any;
    }

    /** Like {@link #poll}, for a service with nothing else to do: it sleeps for seconds, but wakes at once to stop. */
    public boolean awaitNews(StopSignal stop) {
        return stop.awaitOther(() -> poll(LONGEST_WAIT), cursor::wake).orElse(false);
    }

    /** Handles every event that was written before this call. */
    public void catchUp() {
        readUpTo(cursor.ends());
    }

    /** Handles events up to and including one that was just written. */
    public void readThrough(Place written) {
        readUpTo(Map.of(written.partition(), written.offset() + 1));
    }

    private void readUpTo(Map<Partition, Long> ends) {
        int idlePolls = 0;
        while (!fetched.isEmpty()
                || ends.entrySet().stream().anyMatch(end -> cursor.position(end.getKey()) < end.getValue())) {
            idlePolls = poll(POLL) ? 0 : idlePolls + 1;
            if (idlePolls > STALL_LIMIT.dividedBy(POLL)) {
                throw new UnavailableException(log + " stopped answering; check that it runs");
            }
        }
    }

    private void deliver(LogRecord record) {
        Partition partition = record.place().partition();
        try {
            requireNonNull(handlersByTopic.get(partition.topic())).forEach(handler -> handler.accept(record));
        } catch (IllegalArgumentException | InvalidInputException e) {
            DeadLetter letter = new DeadLetter(
                    name, partition.topic(), partition.number(), record.place().offset(), Reasons.of(e), "", 0);
            LOG.info("skipped a record: {}", letter);
            deadLetters.accept(letter);
        }
    }

    @Override
    public void close() {
        cursor.close();
    }
}
