package org.ravenstream.eventlog;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;

/** Topics of events, which the services of one process share. Thread-safe. */
public interface EventLog extends AutoCloseable {
    /** Names this log among all others, for local state that is derived from it. */
    String identity();

    Codecs codecs();

    /** Throws {@link UnavailableException} unless the log answers. */
    void checkReachable();

    /** The first refusal that any thread has met. It stands until the log is opened again. */
    default Optional<RefusedException> refusal() {
        return Optional.empty();
    }

    /** Whoever waits for other threads' work calls this, or would wait for ever. */
    default void throwIfRefused() {
        refusal().ifPresent(first -> {
            throw new RefusedException(Reasons.of(first), first);
        });
    }

    /** Creates those of these topics that do not exist. The catalogue's always do. */
    void create(List<Topic<?>> topics);

    boolean has(Topic<?> topic);

    /** Does nothing if there is no such topic, and only warns if deleting is forbidden. */
    void delete(Topic<?> topic);

    int partitionCount(Topic<?> topic);

    /** Starts writing a record. One with no value is a tombstone, after which compaction removes its key's records. */
    Future<Place> write(Topic<?> topic, int partition, String key, byte @Nullable [] value);

    /** Waits until the log has a record, or throws {@link UnavailableException}. */
    Place await(Future<Place> write);

    Cursor cursor(Cursor.Use use);

    @Override
    void close();

    /** Starts writing an event. */
    default Future<Place> send(Message<?> message) {
        Topic<?> topic = message.topic();
        return write(topic, message.partition(partitionCount(topic)), message.key(), codecs().encode(message));
    }

    /** Writes an event, and waits until the log has it. */
    default <V extends SpecificRecord> Place publish(Topic<V> topic, V event) {
        return await(send(topic.message(event)));
    }

    default Future<Place> erase(Topic<?> topic, int partition, String key) {
        return write(topic, partition, key, null);
    }

    default Partition partition(Topic<?> topic, int number) {
        return new Partition(codecs().nameOf(topic), number);
    }

    /** A reader that reports the records it cannot use as dead letters, under the name {@code consumer}. */
    default LogReader reader(String consumer) {
        return new LogReader(this, consumer, Cursor.Use.READING, letter -> publish(Topics.DEAD_LETTERS, letter));
    }

    /** A reader that writes nothing, and skips the records it cannot use. */
    default LogReader viewer() {
        return new LogReader(this, "viewer", Cursor.Use.READING, letter -> {});
    }

    /** Hands over every event of a topic so far, as a {@link #viewer} reads it. */
    default <V extends SpecificRecord> void read(Topic<V> topic, Consumer<V> handler) {
        try (LogReader reader = viewer()) {
            reader.on(topic, handler);
            reader.catchUp();
        }
    }
}
