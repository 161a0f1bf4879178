package org.ravenstream.runs.shards;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.Cursor;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetPuzzle;

/** Fetches single shards and puzzles from topics too large to read whole. Thread-safe. */
public final class ShardFinder {
    private static final long CACHE_BYTES = 64 << 20;
    private static final int FIRST_WINDOW = 16;
    private static final int PUZZLE_WINDOW = 256;
    private static final Duration POLL = Duration.ofMillis(100);

    /** The records of one transaction may be stamped this far apart. */
    private static final Duration TRANSACTION_SPAN = Duration.ofSeconds(2);

    private final EventLog log;
    private final Cache<String, byte[]> cache = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHE_BYTES)
            .<String, byte[]>weigher((key, value) -> value.length)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    public ShardFinder(EventLog log) {
        this.log = log;
    }

    /**
     * Searches backwards, in ever larger windows, until it finds a job's record or runs out of patience.
     *
     * @param scored when an evaluator counted the record's checkpoint
     */
    public <V extends SpecificRecord> Optional<V> find(Topic<V> topic, JobId job, Instant scored, Duration patience) {
        String checkpoint = Topics.key(job.run(), job.recipe(), job.step(), "");
        String wanted = Topics.key(topic.name(), checkpoint + job.shard());
        if (cache.getIfPresent(wanted) == null) {
            Partition partition = log.partition(
                    topic, Topics.partitionOfShards(job.run(), job.recipe(), job.step(), log.partitionCount(topic)));
            try (Cursor cursor = log.cursor(Cursor.Use.SEEKING)) {
                Search search = new Search(cursor, partition, System.nanoTime() + patience.toNanos());
                long end = search.offsetAt(scored.plus(TRANSACTION_SPAN));
                for (long window = FIRST_WINDOW;
                        end > 0 && search.hasTime() && cache.getIfPresent(wanted) == null;
                        end -= window, window *= 2) {
                    // The shard's neighbours are the likeliest to be asked for next.
                    search.read(Math.max(0, end - window), end, checkpoint)
                            .forEach((key, value) -> cache.asMap().putIfAbsent(Topics.key(topic.name(), key), value));
                }
            }
        }
        return Optional.ofNullable(cache.getIfPresent(wanted)).map(log.codecs().of(topic)::decode);
    }

    /** Some of a split's puzzles, by index. Those that it does not reach in time are left out. */
    public Map<Integer, DatasetPuzzle> puzzles(
            String dataset, Split split, SortedSet<Integer> indices, Duration patience) {
        Topic<DatasetPuzzle> topic = Topics.puzzles(dataset);
        Partition partition = log.partition(topic, Topics.partitionOfPuzzles(split.label()));
        Map<Integer, DatasetPuzzle> found = new HashMap<>();
        if (!log.has(topic)) {
            return found;
        }
        try (Cursor cursor = log.cursor(Cursor.Use.SEEKING)) {
            Search search = new Search(cursor, partition, System.nanoTime() + patience.toNanos());
            long end = indices.isEmpty() ? 0 : search.offsetAt(Instant.ofEpochMilli(Long.MAX_VALUE));
            long next = 0;
            for (int index : indices) {
                // Puzzles are written in order, so one lies no earlier than its index, and later only after repeats.
                for (next = Math.max(next, index);
                        next < end && search.hasTime() && !found.containsKey(index);
                        next += PUZZLE_WINDOW) {
                    search.read(next, Math.min(next + PUZZLE_WINDOW, end), "").values().stream()
                            .map(log.codecs().of(topic)::decode)
                            .filter(puzzle -> indices.contains(puzzle.getIndex()))
                            .forEach(puzzle -> found.put(puzzle.getIndex(), puzzle));
                }
            }
        }
        return found;
    }

    private record Search(Cursor cursor, Partition partition, long deadline) {
        boolean hasTime() {
            return System.nanoTime() < deadline;
        }

        private Duration timeLeft() {
            return Duration.ofNanos(Math.max(POLL.toNanos(), deadline - System.nanoTime()));
        }

        long offsetAt(Instant time) {
            cursor.add(partition);
            return cursor.offsetAt(partition, time, timeLeft());
        }

        /** The newest value of each key with this prefix, between two offsets. */
        Map<String, byte[]> read(long from, long to, String prefix) {
            Map<String, byte[]> values = new HashMap<>();
            cursor.seek(partition, from);
            while (cursor.position(partition) < to && hasTime()) {
                for (LogRecord record : cursor.poll(POLL)) {
                    String key = record.key();
                    byte[] value = record.value();
                    if (value != null && key != null && key.startsWith(prefix)) {
                        values.put(key, value);
                    }
                }
            }
            return values;
        }
    }
}
