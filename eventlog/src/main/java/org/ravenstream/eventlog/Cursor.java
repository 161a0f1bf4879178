package org.ravenstream.eventlog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reads the committed records of some partitions, each in its order. It belongs to one thread. */
public interface Cursor extends AutoCloseable {
    /** What a cursor is tuned for. */
    enum Use {
        /** Whole topics, and then their news at once. */
        READING,

        /** A few large records here and there. */
        SEEKING
    }

    /** Reads a partition too, from its start unless it is read already. After a poll, that may take seconds to begin. */
    void add(Partition partition);

    void seek(Partition partition, long offset);

    /** The offset from which the next poll goes on. */
    long position(Partition partition);

    /** For each partition, the offset after its last record. */
    Map<Partition, Long> ends();

    /** The offset of the first record from this time on, or else the partition's end. */
    long offsetAt(Partition partition, Instant time, Duration patience);

    /** Some records that are there, or that arrive within the time. */
    List<LogRecord> poll(Duration patience);

    /** Ends the wait of a poll that is under way, or perhaps of the next. Any thread may call this. */
    void wake();

    @Override
    void close();
}
