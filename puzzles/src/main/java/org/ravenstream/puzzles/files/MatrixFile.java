package org.ravenstream.puzzles.files;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;

/** The matrices of an {@link ArrayFile}, in any layout. The file is mapped, so it may be larger than the heap. */
public final class MatrixFile extends AbstractList<Matrix> implements RandomAccess {
    static final String SHAPES =
            Stream.of(Layout.values()).map(Layout::toString).collect(joining(", "));

    private final List<Layout> layouts;
    private final int[] offsets;
    private final int size;
    private final Cells cells;
    private final StoredArray written;

    private final String description;

    MatrixFile(Path path, ChosenArray chosen, Hints hints) {
        StoredArray array = chosen.array();
        written = chosen.written();
        layouts = settle(path, array, Layout.matching(array.shape()), hints);
        offsets = IntStream.range(0, Matrix.CELLS).map(layouts.get(0)::offsetOf).toArray();
        size = checkCount(path, array.size() / Matrix.CELLS);
        cells = new Cells(path, array, hints);
        description = String.join(", ", chosen.notes()) + ", in the layout "
                + layouts.get(0).label() + ", " + cells.describe();
    }

    /** What was taken from the file, in words. */
    public String describe() {
        return description;
    }

    public static MatrixFile open(Path path) throws IOException {
        return open(path, Hints.NONE);
    }

    public static MatrixFile open(Path path, Hints hints) throws IOException {
        return new MatrixFile(path, ArrayFile.open(path).choose(MatrixFile::fits, SHAPES, hints.keys()), hints);
    }

    static boolean fits(List<Long> shape) {
        return !Layout.matching(shape).isEmpty();
    }

    /** Narrows the layouts that an array fits until all of them give the same cells. */
    static List<Layout> settle(Path path, StoredArray array, List<Layout> fitting, Hints hints) {
        List<Layout> left =
                hints.layout().filter(fitting::contains).map(List::of).orElse(fitting);
        if (left.contains(Layout.GRID_LAST) && left.size() > 1) {
            throw new InvalidInputException(path + " has the shape " + StoredArray.format(array.shape())
                    + ", which could be read in two ways; give "
                    + left.stream().map(layout -> "--layout " + layout.label()).collect(joining(" or ")));
        }
        return left;
    }

    static int checkCount(Path path, long matrices) {
        if (matrices == 0 || matrices > Integer.MAX_VALUE) {
            throw new InvalidInputException(
                    path + " holds " + matrices + " matrices; give a file with 1 to " + Integer.MAX_VALUE);
        }
        return (int) matrices;
    }

    /** The layouts that the file may have. */
    public List<Layout> layouts() {
        return layouts;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Matrix get(int index) {
        long start = (long) Objects.checkIndex(index, size) * Matrix.CELLS;
        long length = written.size() / size;
        cells.checkWritten(index, written, index * length, length);
        return cells.matrix(index, cell -> start + offsets[cell]);
    }
}
