package org.ravenstream.models.diffusion;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;

/** Matrices as the diffusion models see them: normalised pictures of the shape (N,3,9,9). */
public final class Grids {
    private static final double[] MEAN = {1.5, 2.5, 2.5};
    private static final double[] DEVIATION = {2.5, 3.5, 3.5};

    private Grids() {}

    public static Array encode(List<Matrix> matrices) {
        float[] values = new float[matrices.size() * Matrix.CELLS];
        for (int i = 0; i < matrices.size(); i++) {
            for (int cell = 0; cell < Matrix.CELLS; cell++) {
                values[i * Matrix.CELLS + Layout.GRID.offsetOf(cell)] =
                        (float) ((matrices.get(i).cell(cell) - MEAN[cell % 3]) / DEVIATION[cell % 3]);
            }
        }
        return new Array(values, shape(matrices.size()));
    }

    /** Rounds without clamping, so a model's malformed objects stay malformed. */
    public static List<Matrix> decode(Array grids) {
        float[] values = grids.values();
        return IntStream.range(0, grids.shape().get(0))
                .mapToObj(i -> Matrix.rounding(cell ->
                        values[i * Matrix.CELLS + Layout.GRID.offsetOf(cell)] * DEVIATION[cell % 3] + MEAN[cell % 3]))
                .toList();
    }

    /** Standard normal noise: one grid from each stream. */
    static Array noise(List<RandomGenerator> randoms) {
        return Array.tabulate(
                shape(randoms.size()), i -> randoms.get(i / Matrix.CELLS).nextGaussian());
    }

    /** 1 on the panels that a puzzle shows, and 0 on the hidden one. */
    static Array observedMask() {
        float[] mask = new float[Matrix.CELLS];
        for (int cell = 0; cell < Matrix.LAST_PANEL * Matrix.PANEL_CELLS; cell++) {
            mask[Layout.GRID.offsetOf(cell)] = 1;
        }
        return new Array(mask, shape(1));
    }

    private static List<Integer> shape(int count) {
        return List.of(count, 3, 9, 9);
    }
}
