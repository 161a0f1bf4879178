package org.ravenstream.puzzles.scoring;

import static java.util.Objects.requireNonNull;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Answers whether an item occurs in a set of matrices, from sorted 64-bit fingerprints. A false match has a chance
 * below 1e-11 per item on the largest dataset.
 *
 * <p>As a file: for each level, a big-endian count and that many fingerprints.
 */
public final class CopyIndex {
    private final Map<CopyLevel, LongBuffer> levels;

    private CopyIndex(Map<CopyLevel, LongBuffer> levels) {
        this.levels = levels;
    }

    public static CopyIndex inMemory(List<Matrix> matrices) {
        Map<CopyLevel, LongBuffer> levels = new EnumMap<>(CopyLevel.class);
        CopyLevel.ALL.forEach(level -> levels.put(level, sortedFingerprints(level, matrices)));
        return new CopyIndex(levels);
    }

    /** Holds only one level in memory at a time. */
    public static void write(List<Matrix> matrices, Path file) throws IOException {
        AtomicFile.write(file, out -> {
            DataOutputStream data = new DataOutputStream(out);
            for (CopyLevel level : CopyLevel.ALL) {
                LongBuffer fingerprints = sortedFingerprints(level, matrices);
                data.writeLong(fingerprints.remaining());
                while (fingerprints.hasRemaining()) {
                    data.writeLong(fingerprints.get());
                }
            }
        });
    }

    public static CopyIndex map(Path file) throws IOException {
        Map<CopyLevel, LongBuffer> levels = new EnumMap<>(CopyLevel.class);
        try (FileChannel channel = FileChannel.open(file)) {
            long position = 0;
            for (CopyLevel level : CopyLevel.ALL) {
                long count = channel.map(FileChannel.MapMode.READ_ONLY, position, Long.BYTES)
                        .getLong();
                position += Long.BYTES;
                levels.put(
                        level,
                        channel.map(FileChannel.MapMode.READ_ONLY, position, count * Long.BYTES)
                                .asLongBuffer());
                position += count * Long.BYTES;
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("the index " + file + " is damaged; delete it, and it will be rebuilt", e);
        }
        return new CopyIndex(levels);
    }

    public boolean contains(CopyLevel level, Matrix matrix, int item) {
        LongBuffer sorted = requireNonNull(levels.get(level));
        long wanted = level.fingerprint(matrix, item);
        int low = 0;
        int high = sorted.limit();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted.get(middle) < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < sorted.limit() && sorted.get(low) == wanted;
    }

    /** How many of a matrix's items at this level are copies. */
    public int copies(CopyLevel level, Matrix matrix) {
        int copies = 0;
        for (int item = 0; item < level.itemsPerMatrix(); item++) {
            copies += contains(level, matrix, item) ? 1 : 0;
        }
        return copies;
    }

    public long copies(CopyLevel level, List<Matrix> matrices) {
        return matrices.stream().mapToLong(matrix -> copies(level, matrix)).sum();
    }

    private static LongBuffer sortedFingerprints(CopyLevel level, List<Matrix> matrices) {
        long[] fingerprints = new long[Math.multiplyExact(matrices.size(), level.itemsPerMatrix())];
        int size = 0;
        for (Matrix matrix : matrices) {
            for (int item = 0; item < level.itemsPerMatrix(); item++) {
                fingerprints[size++] = level.fingerprint(matrix, item);
            }
        }
        Arrays.sort(fingerprints);
        int distinct = 0;
        for (int i = 0; i < size; i++) {
            if (distinct == 0 || fingerprints[i] != fingerprints[distinct - 1]) {
                fingerprints[distinct++] = fingerprints[i];
            }
        }
        return LongBuffer.wrap(fingerprints, 0, distinct);
    }
}
