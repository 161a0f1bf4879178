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
        /** The same, at less cost while nothing happens. */
        FOLLOWING,
        /** A few large records here and there. */
        SEEKING
    }

    /** Reads a partition too, from its start unless it is read already. */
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

    @Override
    void close();
}
