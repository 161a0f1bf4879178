package org.ravenstream.models.diffusion;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.forward.Input;
import org.ravenstream.models.solvers.Points;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;

/** Matrices as the diffusion models see them: normalised pictures of the shape (N,3,9,9). */
public final class Grids {
    private static final int PIXELS = Matrix.CELLS / 3;

    /** For each place in a picture, the cell that is there. */
    private static final int[] CELL_AT = IntStream.range(0, Matrix.CELLS)
            .boxed()
            .sorted(Comparator.comparing(Layout.GRID::offsetOf))
            .mapToInt(cell -> cell)
            .toArray();

    private Grids() {}

    /** Encodes (matrix, cell) on the device. */
    public static Tensor encode(Tensor cells) {
        Trace trace = cells.trace();
        return cells.select(1, trace.constant(Array.tabulate(List.of(Matrix.CELLS), place -> CELL_AT[place])))
                .reshape(-1, 3, 9, 9) // (B, C, 9, 9)
                .minus(byChannel(trace, Channel::mean))
                .over(byChannel(trace, Channel::deviation));
    }

    /** The call of a network from pictures and a time, which are the arguments of {@code outputs}. */
    public static Forward forward(Input time, BiFunction<Tensor, Tensor, Map<String, Tensor>> outputs) {
        Input x = Input.floats(
                "x", List.of(3, 9, 9), "normalised grids, as encode(matrices) returns them, with any noise");
        return new Forward(
                List.of(x, time),
                trace -> outputs.apply(trace.input(x.name()), trace.input(time.name())),
                Optional.of(matrices -> Map.of(x.name(), toArray(encode(matrices), 0, matrices.size()))));
    }

    /** A number for each channel, shaped to combine with pictures. */
    public static Tensor byChannel(Trace trace, ToDoubleFunction<Channel> number) {
        return trace.constant(Array.tabulate(List.of(3, 1, 1), index -> number.applyAsDouble(Channel.ALL.get(index))));
    }

    public static double normalise(Channel channel, double value) {
        return (value - channel.mean()) / channel.deviation();
    }

    /** Standard normal pictures. */
    public static Array noise(int count, RandomGenerator random) {
        return Array.tabulate(List.of(count, 3, 9, 9), unused -> random.nextGaussian());
    }

    static Points encode(List<Matrix> matrices) {
        return Points.tabulate(matrices.size(), Matrix.CELLS, i -> {
            int place = i % Matrix.CELLS;
            return normalise(
                    Channel.ALL.get(place / PIXELS),
                    matrices.get(i / Matrix.CELLS).cell(CELL_AT[place]));
        });
    }

    /** Rounds without clamping, so a model's malformed objects stay malformed. */
    static List<Matrix> decode(Points pictures) {
        return IntStream.range(0, pictures.count())
                .mapToObj(i -> Matrix.rounding(cell -> pictures.get(i, Layout.GRID.offsetOf(cell))
                                * Channel.ALL.get(cell % 3).deviation()
                        + Channel.ALL.get(cell % 3).mean()))
                .toList();
    }

    /** 0 on each picture's hidden panel, and 1 elsewhere. */
    static Points mask(int count, IntUnaryOperator hiddenPanel) {
        return Points.tabulate(
                count,
                Matrix.CELLS,
                i -> CELL_AT[i % Matrix.CELLS] / Matrix.PANEL_CELLS == hiddenPanel.applyAsInt(i / Matrix.CELLS)
                        ? 0
                        : 1);
    }

    /** Some of the points, as an input of a graph. */
    static Array toArray(Points pictures, int from, int to) {
        return Array.tabulate(
                List.of(to - from, 3, 9, 9), i -> pictures.get(from + i / Matrix.CELLS, i % Matrix.CELLS));
    }
}
