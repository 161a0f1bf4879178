package org.ravenstream.puzzles.files;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.Stream;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;

/** The matrices of a {@code .npy} file in any layout. The file is mapped, so it may be larger than the heap. */
public final class MatrixFile extends AbstractList<Matrix> implements RandomAccess {
    private static final int SEGMENT_BITS = 30;
    private static final long SEGMENT_BYTES = 1L << SEGMENT_BITS;

    private final Path path;
    private final NpyHeader header;
    private final List<Layout> layouts;
    private final int size;
    private final List<ByteBuffer> segments = new ArrayList<>();

    private MatrixFile(Path path, FileChannel channel) throws IOException {
        this.path = path;
        header = NpyHeader.parse(Channels.newInputStream(channel).readNBytes(NpyHeader.MAX_BYTES));
        long needed = header.dataBytes();
        long present = channel.size() - header.dataOffset();
        layouts = Layout.matching(header.shape());
        String shape = NpyHeader.format(header.shape());
        if (layouts.isEmpty()) {
            throw new InvalidInputException("has the shape " + shape + "; reshape it to one of "
                    + Stream.of(Layout.values()).map(Layout::toString).collect(joining(", ")));
        }
        if (present < needed) {
            throw new InvalidInputException("is truncated: the shape " + shape + " needs " + needed
                    + " bytes of data and it has " + present + "; copy or save it again");
        }
        if (present > needed) {
            throw new InvalidInputException("has " + (present - needed)
                    + " bytes after its array, as when several are saved to one file; concatenate them and save once");
        }
        long matrices = needed / header.type().bytes() / Matrix.CELLS;
        if (matrices == 0 || matrices > Integer.MAX_VALUE) {
            throw new InvalidInputException(
                    "holds " + matrices + " matrices; give a file with 1 to " + Integer.MAX_VALUE);
        }
        size = (int) matrices;
        for (long start = 0; start < needed; start += SEGMENT_BYTES) {
            long length = Math.min(SEGMENT_BYTES, needed - start);
            segments.add(channel.map(FileChannel.MapMode.READ_ONLY, header.dataOffset() + start, length)
                    .order(header.order()));
        }
    }

    public static MatrixFile open(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new InvalidInputException(
                    path + (Files.exists(path) ? " is not a file" : " does not exist") + "; give a .npy file");
        }
        try (FileChannel channel = FileChannel.open(path)) {
            return new MatrixFile(path, channel);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(path + " " + e.getMessage());
        }
    }

    /** Writes {@code count} matrices as an int8 array, replacing the file only once all are written. */
    public static void write(Path path, Layout layout, long count, Iterator<Matrix> matrices) throws IOException {
        AtomicFile.write(path, out -> {
            out.write(NpyHeader.forBytes(layout.shape(count)));
            byte[] elements = new byte[Matrix.CELLS];
            for (long i = 0; i < count; i++) {
                Matrix matrix = matrices.next();
                for (int cell = 0; cell < Matrix.CELLS; cell++) {
                    elements[layout.offsetOf(cell)] = matrix.cell(cell);
                }
                out.write(elements);
            }
        });
    }

    /** The layouts that the file's shape fits. */
    public List<Layout> layouts() {
        return layouts;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Matrix get(int index) {
        Objects.checkIndex(index, size);
        Layout layout = layouts.get(0);
        try {
            return Matrix.rounding(cell -> element((long) index * Matrix.CELLS + layout.offsetOf(cell)));
        } catch (ArithmeticException e) {
            throw new InvalidInputException(
                    path + ": in matrix " + index + " " + e.getMessage() + "; remove or replace such values");
        }
    }

    private double element(long rowMajorIndex) {
        long index = header.columnMajor() ? toColumnMajor(rowMajorIndex) : rowMajorIndex;
        long offset = index * header.type().bytes();
        return header.type().read(segments.get((int) (offset >>> SEGMENT_BITS)), (int) (offset & (SEGMENT_BYTES - 1)));
    }

    private long toColumnMajor(long rowMajorIndex) {
        long rest = rowMajorIndex;
        long index = 0;
        for (int axis = header.shape().size() - 1; axis >= 0; axis--) {
            long length = header.shape().get(axis);
            index = index * length + rest % length;
            rest /= length;
        }
        return index;
    }
}
