package org.ravenstream.puzzles.files;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * A stretch of read-only bytes. A file's are mapped, so there may be more than fit in the heap.
 *
 * @param segments each reaches a little into the next, so that no number straddles two
 */
record Region(List<ByteBuffer> segments, long start, long size) {
    private static final int SEGMENT_BITS = 30;
    private static final long SEGMENT_BYTES = 1L << SEGMENT_BITS;

    static Region of(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return of(channel);
        }
    }

    static Region of(byte[] bytes) {
        return new Region(List.of(ByteBuffer.wrap(bytes)), 0, bytes.length);
    }

    static Region of(FileChannel channel) throws IOException {
        long size = channel.size();
        List<ByteBuffer> segments = new ArrayList<>();
        for (long start = 0; start < size; start += SEGMENT_BYTES) {
            segments.add(channel.map(
                    FileChannel.MapMode.READ_ONLY, start, Math.min(SEGMENT_BYTES + Long.BYTES, size - start)));
        }
        return new Region(segments, 0, size);
    }

    Region slice(long offset, long length) {
        Objects.checkFromIndexSize(offset, length, size);
        return new Region(segments, start + offset, length);
    }

    Region ordered(ByteOrder order) {
        return new Region(
                segments.stream()
                        .map(segment -> segment.duplicate().order(order))
                        .toList(),
                start,
                size);
    }

    double number(NumberType type, long offset) {
        long place = start + offset;
        return type.read(segments.get((int) (place >>> SEGMENT_BITS)), (int) (place % SEGMENT_BYTES));
    }

    InputStream stream() {
        List<InputStream> parts = new ArrayList<>();
        for (long place = start; place < start + size; place += SEGMENT_BYTES - place % SEGMENT_BYTES) {
            int offset = (int) (place % SEGMENT_BYTES);
            int length = (int) Math.min(SEGMENT_BYTES - offset, start + size - place);
            parts.add(new ByteBufferBackedInputStream(
                    segments.get((int) (place >>> SEGMENT_BITS)).slice(offset, length)));
        }
        return new SequenceInputStream(Collections.enumeration(parts));
    }
}
