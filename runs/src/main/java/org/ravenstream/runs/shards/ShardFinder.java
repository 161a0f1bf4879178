package org.ravenstream.runs.shards;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.Cursor;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.UnavailableException;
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
    private static final Duration STALL_LIMIT = Duration.ofSeconds(60);
    private static final Instant END = Instant.ofEpochMilli(Long.MAX_VALUE);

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
     * A job's record, unless patience runs out first.
     *
     * @param scored when an evaluator counted the record's checkpoint
     */
    public <V extends SpecificRecord> Optional<V> find(Topic<V> topic, JobId job, Instant scored, Duration patience) {
        String wanted = Topics.key(topic.name(), job.key());
        byte[] value = cache.getIfPresent(wanted);
        if (value == null) {
            Map<String, byte[]> found = search(topic, List.of(job), scored.plus(TRANSACTION_SPAN), patience);
            // The shard's neighbours are the likeliest to be asked for next.
            found.forEach((key, neighbour) -> cache.put(Topics.key(topic.name(), key), neighbour));
            value = found.get(job.key());
        }
        return Optional.ofNullable(value).map(log.codecs().of(topic)::decode);
    }

    /** The newest results of some jobs of one recipe at one checkpoint, in order, however long it takes. Those that the log lacks are left out. */
    public <V extends SpecificRecord> List<V> findAll(Topic<V> topic, List<JobId> jobs) {
        Map<String, byte[]> found = search(topic, jobs, END, Duration.ofDays(1));
        return jobs.stream()
                .flatMap(job -> Stream.ofNullable(found.get(job.key())))
                .map(log.codecs().of(topic)::decode)
                .toList();
    }

    /** Reads backwards from a time, in ever larger windows, and keeps whatever it meets of the jobs' checkpoint. */
    private Map<String, byte[]> search(Topic<?> topic, List<JobId> jobs, Instant from, Duration patience) {
        JobId first = jobs.get(0);
        Partition partition = log.partition(
                topic, Topics.partitionOfShards(first.run(), first.recipe(), first.step(), log.partitionCount(topic)));
        List<String> wanted = Lists.transform(jobs, JobId::key);
        Map<String, byte[]> found = new HashMap<>();
        try (Cursor cursor = log.cursor(Cursor.Use.SEEKING)) {
            Search search = new Search(cursor, partition, System.nanoTime() + patience.toNanos());
            for (long end = search.offsetAt(from), window = FIRST_WINDOW;
                    end > 0 && search.hasTime() && !found.keySet().containsAll(wanted);
                    end -= window, window *= 2) {
                search.read(
                                Math.max(0, end - window),
                                end,
                                Topics.key(first.run(), first.recipe(), first.step(), ""),
                                value -> isReadable(topic, value))
                        .forEach(found::putIfAbsent);
            }
        }
        return found;
    }

    private boolean isReadable(Topic<?> topic, byte[] value) {
        try {
            log.codecs().of(topic).decode(value);
            return true;
        } catch (IllegalArgumentException deadLetter) {
            return false;
        }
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
            long end = indices.isEmpty() ? 0 : search.offsetAt(END);
            long next = 0;
            for (int index : indices) {
                // Puzzles are written in order, so one lies no earlier than its index, and later only after repeats.
                for (next = Math.max(next, index);
                        next < end && search.hasTime() && !found.containsKey(index);
                        next += PUZZLE_WINDOW) {
                    search.read(next, Math.min(next + PUZZLE_WINDOW, end), "", value -> true).values().stream()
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

        long offsetAt(Instant time) {
            cursor.add(partition);
            long left = Math.max(POLL.toNanos(), deadline - System.nanoTime());
            return cursor.offsetAt(partition, time, Duration.ofNanos(Math.min(left, STALL_LIMIT.toNanos())));
        }

        /** The newest usable value of each key with this prefix, between two offsets. */
        Map<String, byte[]> read(long from, long to, String prefix, Predicate<byte[]> isUsable) {
            Map<String, byte[]> values = new HashMap<>();
            cursor.seek(partition, from);
            for (int idlePolls = 0; cursor.position(partition) < to && hasTime(); idlePolls++) {
                if (idlePolls > STALL_LIMIT.dividedBy(POLL)) {
                    throw new UnavailableException("the broker stopped answering; check that it runs");
                }
                for (LogRecord record : cursor.poll(POLL)) {
                    idlePolls = 0;
                    String key = record.key();
                    byte[] value = record.value();
                    if (value != null && key != null && key.startsWith(prefix) && isUsable.test(value)) {
                        values.put(key, value);
                    }
                }
            }
            return values;
        }
    }
}
