package org.ravenstream.puzzles.scoring;

import static java.util.Objects.requireNonNull;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Answers whether an item occurs in a set of matrices, from 64-bit fingerprints. A false match has a chance below 1e-11
 * per item on the largest dataset.
 *
 * <p>As a file: for each level, a {@link FingerprintTable}'s homes, length and entries, all big-endian.
 */
public final class CopyIndex {
    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int ENTRIES_PER_WRITE = 8192;

    private final Map<CopyLevel, FingerprintTable> levels;

    private CopyIndex(Map<CopyLevel, FingerprintTable> levels) {
        this.levels = levels;
    }

    public static CopyIndex inMemory(List<Matrix> matrices) {
        Map<CopyLevel, FingerprintTable> levels = new EnumMap<>(CopyLevel.class);
        CopyLevel.ALL.forEach(level -> levels.put(level, FingerprintTable.of(level.fingerprints(matrices))));
        return new CopyIndex(levels);
    }

    /** Holds only one level in memory at a time. */
    public static void write(List<Matrix> matrices, Path file) throws IOException {
        AtomicFile.write(file, out -> {
            for (CopyLevel level : CopyLevel.ALL) {
                write(FingerprintTable.of(level.fingerprints(matrices)), new DataOutputStream(out));
            }
        });
    }

    private static void write(FingerprintTable table, DataOutputStream out) throws IOException {
        int length = table.entries().limit();
        out.writeInt(table.homes());
        out.writeInt(length);
        ByteBuffer bytes = ByteBuffer.allocate(ENTRIES_PER_WRITE * Long.BYTES);
        for (int from = 0; from < length; from += ENTRIES_PER_WRITE) {
            int count = Math.min(ENTRIES_PER_WRITE, length - from);
            bytes.asLongBuffer().put(table.entries().slice(from, count));
            out.write(bytes.array(), 0, count * Long.BYTES);
        }
    }

    public static CopyIndex map(Path file) throws IOException {
        Map<CopyLevel, FingerprintTable> levels = new EnumMap<>(CopyLevel.class);
        try (FileChannel channel = FileChannel.open(file)) {
            long position = 0;
            for (CopyLevel level : CopyLevel.ALL) {
                ByteBuffer header = channel.map(FileChannel.MapMode.READ_ONLY, position, HEADER_BYTES);
                int homes = header.getInt();
                long bytes = (long) header.getInt() * Long.BYTES;
                ByteBuffer entries = channel.map(FileChannel.MapMode.READ_ONLY, position + HEADER_BYTES, bytes);
                levels.put(level, new FingerprintTable(homes, entries.asLongBuffer()));
                position += HEADER_BYTES + bytes;
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("the index " + file + " is damaged; delete it, and it will be rebuilt", e);
        }
        return new CopyIndex(levels);
    }

    /** Which items at this level are copies. They are numbered through all of the matrices. */
    public BitSet copiedItems(CopyLevel level, List<Matrix> matrices) {
        return find(level, level.fingerprints(matrices));
    }

    BitSet find(CopyLevel level, long[] fingerprints) {
        return requireNonNull(levels.get(level)).find(fingerprints);
    }
}
