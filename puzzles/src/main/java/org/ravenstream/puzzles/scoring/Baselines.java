package org.ravenstream.puzzles.scoring;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/** What a model would give that knew panels and no rule. Its scores are what a real model's must exceed. */
public final class Baselines {
    private static final int COLUMNS = Matrix.PANELS / Matrix.ROWS;

    private Baselines() {}

    /** The same panels, dealt among all the rows at random. Each keeps its place in a row. */
    public static List<Matrix> shuffled(List<Matrix> matrices) {
        RandomGenerator random = Seeds.random(matrices.size());
        List<int[]> rowOf = Stream.generate(() -> Seeds.permutation(Matrix.ROWS * matrices.size(), random))
                .limit(COLUMNS)
                .toList();
        List<byte[]> cells = matrices.stream().map(Matrix::toBytes).toList();
        return IntStream.range(0, matrices.size())
                .mapToObj(matrix -> {
                    byte[] dealt = new byte[Matrix.CELLS];
                    for (int panel = 0; panel < Matrix.PANELS; panel++) {
                        int column = panel % COLUMNS;
                        int row = rowOf.get(column)[Matrix.ROWS * matrix + panel / COLUMNS];
                        System.arraycopy(
                                cells.get(row / Matrix.ROWS),
                                (row % Matrix.ROWS * COLUMNS + column) * Matrix.PANEL_CELLS,
                                dealt,
                                panel * Matrix.PANEL_CELLS,
                                Matrix.PANEL_CELLS);
                    }
                    return Matrix.of(dealt);
                })
                .toList();
    }

    /** A puzzle, answered with a copy of its eighth panel. */
    public static Matrix copying(Matrix puzzle) {
        int last = Matrix.LAST_PANEL * Matrix.PANEL_CELLS;
        return puzzle.withLastPanel(Arrays.copyOfRange(puzzle.toBytes(), last - Matrix.PANEL_CELLS, last));
    }
}
