package org.ravenstream.embedded.broker;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.FileRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.ravenstream.eventlog.LogRecord;
import org.ravenstream.eventlog.Partition;
import org.ravenstream.eventlog.Place;

/** Reads a broker's files without a broker, and writes nothing. That broker may be running, or have been killed. */
public record Segments(Path directory) {
    private static final int MAX_TRIES = 5;

    /** Hands over a topic's committed records. Each writer's come in order, within each partition. */
    public void read(String topic, Consumer<LogRecord> handler) throws IOException {
        for (int number = 0; Files.isDirectory(folderOf(new Partition(topic, number))); number++) {
            read(new Partition(topic, number), handler);
        }
    }

    public void read(Partition partition, Consumer<LogRecord> handler) throws IOException {
        try (Closer files = Closer.create();
                BufferSupplier buffers = BufferSupplier.create()) {
            Reading reading = new Reading(partition, handler, buffers);
            List<FileRecords> segments = open(folderOf(partition), files);
            for (int i = 0; i < segments.size(); i++) {
                // Only the end of a log that is not closed may be half written.
                if (!reading.readWhole(segments.get(i))
                        && (i < segments.size() - 1 || Files.exists(directory.resolve(".kafka_cleanshutdown")))) {
                    throw new IOException(segments.get(i).file() + " is damaged");
                }
            }
        }
    }

    /** Opens all segments of one moment, since compaction replaces them. */
    private static List<FileRecords> open(Path folder, Closer files) throws IOException {
        for (int tries = 1; tries <= MAX_TRIES; tries++) {
            List<Path> listed = list(folder);
            List<FileRecords> segments = new ArrayList<>();
            try {
                for (Path file : listed) {
                    FileRecords segment = FileRecords.open(file.toFile(), false);
                    // Its own close would trim the file.
                    files.register(segment.channel());
                    segments.add(segment);
                }
            } catch (NoSuchFileException replaced) {
                continue;
            }
            if (list(folder).equals(listed)) {
                return segments;
            }
        }
        throw new IOException(folder + " keeps changing; try again");
    }

    /** Names sort by offset. A swap file is a compacted segment, whose originals may be gone already. */
    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches("\\d+\\.log(\\.swap)?"))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        }
    }

    private Path folderOf(Partition partition) {
        return directory.resolve(partition.topic() + "-" + partition.number());
    }

    /** One pass through a partition, which holds each transaction's records back until its commit. */
    private static final class Reading {
        private final Partition partition;
        private final Consumer<LogRecord> handler;
        private final BufferSupplier buffers;
        private final Map<Long, List<LogRecord>> undecidedByWriter = new HashMap<>();
        private long next;

        Reading(Partition partition, Consumer<LogRecord> handler, BufferSupplier buffers) {
            this.partition = partition;
            this.handler = handler;
            this.buffers = buffers;
        }

        /** Says whether the segment was sound to its end. */
        boolean readWhole(FileRecords segment) {
            long bytes = 0;
            try {
                for (RecordBatch batch : segment.batches()) {
                    if (batch.magic() != RecordBatch.CURRENT_MAGIC_VALUE || !batch.isValid()) {
                        return false;
                    }
                    bytes += batch.sizeInBytes();
                    if (batch.lastOffset() >= next) {
                        take(batch);
                        next = batch.lastOffset() + 1;
                    }
                }
            } catch (CorruptRecordException e) {
                return false;
            }
            return bytes == segment.sizeInBytes();
        }

        private void take(RecordBatch batch) {
            try (var records = batch.streamingIterator(buffers)) {
                while (records.hasNext()) {
                    var record = records.next();
                    if (batch.isControlBatch()) {
                        decide(batch.producerId(), record.key());
                        continue;
                    }
                    LogRecord read = new LogRecord(
                            new Place(partition, record.offset()),
                            Instant.ofEpochMilli(record.timestamp()),
                            record.hasKey() ? Utils.utf8(record.key()) : null,
                            Utils.toNullableArray(record.value()));
                    if (batch.isTransactional()) {
                        undecidedByWriter
                                .computeIfAbsent(batch.producerId(), unused -> new ArrayList<>())
                                .add(read);
                    } else {
                        handler.accept(read);
                    }
                }
            }
        }

        private void decide(long writer, ByteBuffer marker) {
            List<LogRecord> records = undecidedByWriter.remove(writer);
            if (records != null && ControlRecordType.parse(marker) == ControlRecordType.COMMIT) {
                records.forEach(handler);
            }
        }
    }
}
