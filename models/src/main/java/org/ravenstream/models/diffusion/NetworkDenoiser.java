package org.ravenstream.models.diffusion;

import com.google.common.primitives.Floats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.solvers.Denoiser;
import org.ravenstream.models.solvers.Estimate;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.solvers.Observation;
import org.ravenstream.models.solvers.Points;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/** Makes a denoiser of a network. Solvers keep their state in double precision, and only the network is native. */
public final class NetworkDenoiser {
    private final GridNetwork network;
    private final Parameterisation parameterisation;
    private final Graph forward = this::traceForward;
    private final Graph forwardAndBack = this::traceGuided;

    public NetworkDenoiser(GridNetwork network, Parameterisation parameterisation) {
        this.network = network;
        this.parameterisation = parameterisation;
    }

    /** The denoiser of some draws' points, in their order. */
    public Denoiser.Differentiable of(Draws draws) {
        return new Denoiser.Differentiable() {
            @Override
            public Estimate estimate(Points x, Level level) {
                return interpret(x, level, run(draws, forward, level, Map.of("x", x)));
            }

            @Override
            public Guided guide(Points x, Level level, Observation observation) {
                List<Points> results = run(
                        draws, forwardAndBack, level, Map.of("x", x, "y", observation.y(), "mask", observation.mask()));
                return new Guided(interpret(x, level, results), results.get(2));
            }
        };
    }

    private Estimate interpret(Points x, Level level, List<Points> results) {
        Parameterisation.Coefficients c = parameterisation.at(level);
        Function<Parameterisation.Blend, Points> blend =
                by -> x.times(by.ofInput()).plus(by.ofPrediction(), results.get(0));
        return new Estimate(blend.apply(c.clean()), blend.apply(c.noise()), results.get(1));
    }

    /** Runs a graph on as many points at a time as suit the device. */
    private List<Points> run(Draws draws, Graph graph, Level level, Map<String, Points> pictures) {
        Parameterisation.Coefficients c = parameterisation.at(level);
        Map<String, Array> inputs = new HashMap<>(Map.of(
                "scale", Array.scalar(c.scale()),
                "time", Array.of(new float[] {(float) c.time()}, 1),
                "ofInput", Array.scalar(c.clean().ofInput()),
                "ofPrediction", Array.scalar(c.clean().ofPrediction())));
        int passSize = draws.session().device().passSize();
        List<List<Array>> passes = new ArrayList<>();
        for (int start = 0; start < draws.count(); start += passSize) {
            int from = start;
            int to = Math.min(from + passSize, draws.count());
            pictures.forEach((name, points) -> inputs.put(name, Grids.toArray(points, from, to)));
            passes.add(draws.part(from, to).run(graph, inputs));
        }
        return IntStream.range(0, passes.get(0).size())
                .mapToObj(result -> join(
                        passes.stream().map(pass -> pass.get(result).values()).toArray(float[][]::new), level))
                .toList();
    }

    private static Points join(float[][] parts, Level level) {
        float[] values = Floats.concat(parts);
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

    private GridNetwork.Output predict(Tensor x) {
        Trace trace = x.trace();
        return network.predict(x.times(trace.hostScalar("scale")), trace.input("time"));
    }

    /** The prediction, and the spread: the lower bound unless the network learned one. */
    private static List<Tensor> outputs(GridNetwork.Output output) {
        Tensor prediction = output.prediction();
        return List.of(
                prediction,
                output.variance()
                        .map(v -> v.plus(1).times(0.5))
                        .orElseGet(() -> prediction.trace().call("zeros_like", prediction)));
    }

    private List<Tensor> traceForward(Trace trace) {
        trace.forgoGradients();
        return outputs(predict(trace.input("x")));
    }

    private List<Tensor> traceGuided(Trace trace) {
        Tensor x = trace.input("x").differentiable();
        GridNetwork.Output output = predict(x);
        Tensor clean =
                x.times(trace.hostScalar("ofInput")).plus(output.prediction().times(trace.hostScalar("ofPrediction")));
        Tensor misfit = trace.call(
                "sum", trace.input("y").minus(clean).times(trace.input("mask")).square());
        return Stream.concat(outputs(output).stream(), trace.gradients(misfit.times(-0.5), List.of(x)).stream())
                .toList();
    }
}
