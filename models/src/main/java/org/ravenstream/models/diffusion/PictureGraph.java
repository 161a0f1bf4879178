package org.ravenstream.models.diffusion;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Floats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.solvers.DeviceMemory;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.solvers.Points;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/** A computation from pictures to pictures, run on as many of a solver's points at a time as suit the device. */
final class PictureGraph {
    private static final String FROM = "pass.from";
    private static final String TO = "pass.to";

    private final Graph ofInputs;
    private final Graph ofVariables;

    /** @param body gets its operands by name, each as (picture, 3, 9, 9) */
    PictureGraph(BiFunction<Trace, Function<String, Tensor>, List<Tensor>> body) {
        ofInputs = trace -> body.apply(trace, trace::input);
        ofVariables = DeviceMemory.keeping(trace -> body.apply(trace, name -> passOf(trace.variable(name))).stream()
                .map(result -> result.asFloat().reshape(-1, Matrix.CELLS)) // (point, cell)
                .toList());
    }

    private static Tensor passOf(Tensor points) {
        Trace trace = points.trace();
        Scalar from = Scalar.whole(trace.hostScalar(FROM));
        Scalar to = Scalar.whole(trace.hostScalar(TO));
        return points.slice(0, from, to).reshape(-1, 3, 9, 9); // (B, C, 9, 9)
    }

    /** Copies each pass to the device, and its results back. */
    List<Points> runOnHeap(Draws draws, Map<String, Points> pictures, Map<String, Array> inputs, Level level) {
        return inPasses(
                draws,
                (from, to) -> {
                    Map<String, Array> given = new HashMap<>(inputs);
                    pictures.forEach((name, points) -> given.put(name, Grids.toArray(points, from, to)));
                    return draws.part(from, to).run(ofInputs, given);
                },
                parts -> finite(Floats.concat(parts.stream().map(Array::values).toArray(float[][]::new)), level));
    }

    /** Leaves the results on the device, and does not wait for them. */
    List<Points> runIn(DeviceMemory memory, Draws draws, Map<String, Points> pictures, Map<String, Array> inputs) {
        memory.age();
        Map<String, Points> held = Map.copyOf(Maps.transformValues(pictures, memory::hold));
        return inPasses(
                draws,
                (from, to) -> {
                    Map<String, Array> given =
                            Condition.withLabels(inputs, draws.part(from, to).labels());
                    given.putAll(Map.of(FROM, Array.scalar(from), TO, Array.scalar(to)));
                    return memory.run(ofVariables, held, given, to - from, Matrix.CELLS);
                },
                parts -> parts.stream().reduce(memory::join).orElseThrow());
    }

    private static <P> List<Points> inPasses(
            Draws draws, BiFunction<Integer, Integer, List<P>> pass, Function<List<P>, Points> join) {
        int passSize = draws.session().device().passSize();
        List<List<P>> passes = new ArrayList<>();
        for (int from = 0; from < draws.count(); from += passSize) {
            passes.add(pass.apply(from, Math.min(from + passSize, draws.count())));
        }
        return IntStream.range(0, passes.get(0).size())
                .mapToObj(result -> join.apply(Lists.transform(passes, results -> results.get(result))))
                .toList();
    }

    private static Points finite(float[] values, Level level) {
        return Points.tabulate(values.length / Matrix.CELLS, Matrix.CELLS, i -> {
            if (!Float.isFinite(values[i])) {
                throw new ArithmeticException(String.format(
                        Locale.ROOT,
                        "a sample turned %s at a noise-to-signal ratio of %.3g",
                        values[i],
                        level.sigma()));
            }
            return values[i];
        });
    }
}
