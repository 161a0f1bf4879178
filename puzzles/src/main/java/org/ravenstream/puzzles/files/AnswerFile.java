package org.ravenstream.puzzles.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;

/**
 * A model's answers to the first puzzles of the test split, as whole matrices or as last panels alone. Each element
 * is the true puzzle with an answer in place, and a puzzle's answers are adjacent.
 */
public final class AnswerFile extends AbstractList<Matrix> implements RandomAccess {
    private static final int FIRST_HIDDEN = Matrix.LAST_PANEL * Matrix.PANEL_CELLS;
    private static final List<Long> SLOTS = List.of(9L, 3L);
    private static final List<Long> PICTURE = List.of(3L, 3L, 3L);
    private static final int COMPARED = 256;

    /** Two unrelated matrices agree in about a third of their cells, and inpainting may blur a few. */
    private static final double LEAST_AGREEMENT = 0.75;

    private final MatrixSpec dataset;
    private final int particles;
    private final int size;
    private final IntFunction<Matrix> answers;
    private final String description;

    /** Reads a file with {@code particles} answers to each puzzle. */
    public AnswerFile(Path path, Hints hints, MatrixSpec dataset, int particles) throws IOException {
        this.dataset = dataset;
        this.particles = particles;
        ChosenArray chosen = ArrayFile.open(path)
                .choose(
                        shape -> MatrixFile.fits(shape) || arePanels(shape),
                        "last panels (N,9,3) or (N,3,3,3), " + MatrixFile.SHAPES,
                        hints.keys());
        StoredArray array = chosen.array();
        boolean isWhole = !arePanels(array.shape());
        size = MatrixFile.checkCount(path, array.size() / (isWhole ? Matrix.CELLS : Matrix.PANEL_CELLS));
        if (isWhole) {
            MatrixFile matrices = new MatrixFile(path, chosen, hints);
            answers = matrices::get;
            description = matrices.describe();
        } else {
            Cells cells = new Cells(path, array, hints);
            answers = panels(path, array, cells, hints);
            description = String.join(", ", chosen.notes()) + ", as last panels, " + cells.describe();
        }
        if (size % particles != 0) {
            throw new InvalidInputException(
                    path + " has " + size + " answers, not " + particles + " to each puzzle; check --particles");
        }
        if (size / particles > dataset.size(Split.TEST)) {
            throw new InvalidInputException(path + " answers " + size / particles + " puzzles, and the test split has "
                    + dataset.size(Split.TEST) + "; check --particles, or raise test-per-rule");
        }
        if (isWhole && agreement() < LEAST_AGREEMENT) {
            throw new InvalidInputException(path + " does not hold the test puzzles of the data seed " + dataset.seed()
                    + " in order; check that seed and --particles, or save only the last panels");
        }
    }

    private static boolean arePanels(List<Long> shape) {
        return !shape.isEmpty() && List.of(SLOTS, PICTURE).contains(shape.subList(1, shape.size()));
    }

    private static IntFunction<Matrix> panels(Path path, StoredArray array, Cells cells, Hints hints) {
        boolean channelsFirst = array.shape().size() > 3
                && MatrixFile.settle(path, array, List.of(Layout.GRID, Layout.GRID_LAST), hints)
                        .contains(Layout.GRID);
        IntUnaryOperator offset = cell -> channelsFirst ? Matrix.SLOTS * (cell % 3) + cell / 3 : cell;
        return index -> {
            long start = (long) index * Matrix.PANEL_CELLS;
            // One panel of zeros may be an answer, so it takes a matrix's worth to show a gap.
            if (start + Matrix.CELLS <= array.size()) {
                cells.checkWritten(index, array, start, Matrix.CELLS);
            }
            return cells.matrix(
                    index, cell -> cell < FIRST_HIDDEN ? -1 : start + offset.applyAsInt(cell - FIRST_HIDDEN));
        };
    }

    private double agreement() {
        int compared = Math.min(size, COMPARED);
        long same = 0;
        for (int i = 0; i < compared; i++) {
            Matrix given = answers.apply(i);
            Matrix puzzle = puzzle(i);
            same += IntStream.range(0, FIRST_HIDDEN)
                    .filter(cell -> given.cell(cell) == puzzle.cell(cell))
                    .count();
        }
        return (double) same / compared / FIRST_HIDDEN;
    }

    /** What was taken from the file, in words. */
    public String describe() {
        return description;
    }

    /** The test matrix that an answer belongs to, with its true last panel. */
    private Matrix puzzle(int answer) {
        return dataset.matrixAt(Split.TEST, answer / particles);
    }

    public Rule rule(int answer) {
        return dataset.ruleAt(Split.TEST, answer / particles);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Matrix get(int index) {
        return puzzle(Objects.checkIndex(index, size))
                .withLastPanel(answers.apply(index).lastPanel());
    }
}
