package org.ravenstream.twin;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Cursor;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.Place;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;

/** A log that keeps every record in the heap, with real codecs. It never compacts, as a broker need not. */
public final class MemoryLog implements EventLog {
    private static final int PARTITIONS = 2;

    private final Codecs codecs = new Codecs(topic -> "twin." + topic.name(), new MemoryRegistry());
    private final Map<Partition, List<LogRecord>> partitions = new HashMap<>();

    public MemoryLog() {
        create(Topics.ALL);
    }

    @Override
    public String identity() {
        return "twin." + System.identityHashCode(this);
    }

    @Override
    public Codecs codecs() {
        return codecs;
    }

    @Override
    public void checkReachable() {}

    @Override
    public synchronized void create(List<Topic<?>> topics) {
        for (Topic<?> topic : topics) {
            IntStream.range(0, partitionCount(topic))
                    .forEach(number -> partitions.putIfAbsent(partition(topic, number), new ArrayList<>()));
        }
    }

    @Override
    public synchronized boolean has(Topic<?> topic) {
        return partitions.containsKey(partition(topic, 0));
    }

    @Override
    public synchronized void delete(Topic<?> topic) {
        partitions.keySet().removeIf(partition -> partition.topic().equals(codecs.nameOf(topic)));
    }

    @Override
    public int partitionCount(Topic<?> topic) {
        return topic.fixedPartitions().orElse(PARTITIONS);
    }

    @Override
    public synchronized Future<Place> write(Topic<?> topic, int number, String key, byte @Nullable [] value) {
        Partition partition = partition(topic, number);
        List<LogRecord> records = recordsOf(partition);
        Place place = new Place(partition, records.size());
        records.add(new LogRecord(place, Instant.now().truncatedTo(ChronoUnit.MILLIS), key, value));
        notifyAll();
        return CompletableFuture.completedFuture(place);
    }

    @Override
    public Place await(Future<Place> write) {
        return requireNonNull(Futures.getUnchecked(write));
    }

    @Override
    public Cursor cursor(Cursor.Use use) {
        return new MemoryCursor();
    }

    @Override
    public void close() {}

    private List<LogRecord> recordsOf(Partition partition) {
        List<LogRecord> records = partitions.get(partition);
        if (records == null) {
            throw new UnavailableException("there is no topic " + partition.topic());
        }
        return records;
    }

    private final class MemoryCursor implements Cursor {
        private final Map<Partition, Long> positions = new LinkedHashMap<>();
        private boolean isWoken;

        @Override
        public void add(Partition partition) {
            positions.putIfAbsent(partition, 0L);
        }

        @Override
        public void seek(Partition partition, long offset) {
            positions.put(partition, offset);
        }

        @Override
        public long position(Partition partition) {
            return requireNonNull(positions.get(partition));
        }

        @Override
        public Map<Partition, Long> ends() {
            synchronized (MemoryLog.this) {
                return Maps.toMap(positions.keySet(), partition ->
                        (long) recordsOf(partition).size());
            }
        }

        @Override
        public long offsetAt(Partition partition, Instant time, Duration patience) {
            synchronized (MemoryLog.this) {
                return recordsOf(partition).stream()
                        .takeWhile(record -> record.time().isBefore(time))
                        .count();
            }
        }

        @Override
        public List<LogRecord> poll(Duration patience) {
            long deadline = System.nanoTime() + patience.toNanos();
            synchronized (MemoryLog.this) {
                List<LogRecord> news = take();
                for (; news.isEmpty() && !isWoken && System.nanoTime() < deadline; news = take()) {
                    try {
                        TimeUnit.NANOSECONDS.timedWait(MemoryLog.this, deadline - System.nanoTime());
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                        throw new CancellationException();
                    }
                }
                isWoken = false;
                return news;
            }
        }

        @Override
        public void wake() {
            synchronized (MemoryLog.this) {
                isWoken = true;
                MemoryLog.this.notifyAll();
            }
        }

        private List<LogRecord> take() {
            List<LogRecord> news = new ArrayList<>();
            positions.replaceAll((partition, position) -> {
                List<LogRecord> records = recordsOf(partition);
                news.addAll(records.subList(position.intValue(), records.size()));
                return (long) records.size();
            });
            return news;
        }

        @Override
        public void close() {}
    }
}
