package org.ravenstream.models.diffusion;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.solvers.Denoiser;
import org.ravenstream.models.solvers.DeviceMemory;
import org.ravenstream.models.solvers.Estimate;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.solvers.Noise;
import org.ravenstream.models.solvers.Observation;
import org.ravenstream.models.solvers.Points;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/** Makes a denoiser of a network. */
public final class NetworkDenoiser {
    /** Runs a graph on the points of some draws. */
    private interface Runner {
        List<Points> run(PictureGraph graph, Map<String, Points> pictures, Map<String, Array> inputs, Level level);
    }

    private final GridNetwork network;
    private final Parameterisation parameterisation;
    private final PictureGraph forward = new PictureGraph(this::traceForward);
    private final PictureGraph forwardAndBack = new PictureGraph(this::traceGuided);

    public NetworkDenoiser(GridNetwork network, Parameterisation parameterisation) {
        this.network = network;
        this.parameterisation = parameterisation;
    }

    /** Runs a solver for some draws. Its state stays on a GPU, and is otherwise on the heap, in double precision. */
    Points solve(Draws draws, BiFunction<Denoiser.Differentiable, Noise, Points> solver) {
        Noise noise = new Noise(draws.randoms(), Matrix.CELLS);
        if (draws.session().device().isCpu()) {
            return solver.apply(of(draws), noise);
        }
        try (DeviceMemory memory = new DeviceMemory(draws.session())) {
            Runner onDevice = (graph, pictures, inputs, level) -> graph.runIn(memory, draws, pictures, inputs);
            return DeviceMemory.fetch(solver.apply(through(onDevice), noise));
        }
    }

    /** The denoiser of some draws' points, in their order, whose estimates are on the heap. */
    public Denoiser.Differentiable of(Draws draws) {
        return through((graph, pictures, inputs, level) -> graph.runOnHeap(draws, pictures, inputs, level));
    }

    private Denoiser.Differentiable through(Runner runner) {
        return new Denoiser.Differentiable() {
            @Override
            public Estimate estimate(Points x, Level level) {
                return interpret(x, level, runner.run(forward, Map.of("x", x), inputsAt(level), level));
            }

            @Override
            public Guided guide(Points x, Level level, Observation observation) {
                Map<String, Points> pictures = Map.of("x", x, "y", observation.y(), "mask", observation.mask());
                List<Points> results = runner.run(forwardAndBack, pictures, inputsAt(level), level);
                return new Guided(interpret(x, level, results), results.get(2));
            }
        };
    }

    private Map<String, Array> inputsAt(Level level) {
        Parameterisation.Coefficients c = parameterisation.at(level);
        return Map.of(
                "scale", Array.scalar(c.scale()),
                "time", Array.of(new float[] {(float) c.time()}, 1),
                "ofInput", Array.scalar(c.clean().ofInput()),
                "ofPrediction", Array.scalar(c.clean().ofPrediction()));
    }

    private Estimate interpret(Points x, Level level, List<Points> results) {
        Parameterisation.Coefficients c = parameterisation.at(level);
        Function<Parameterisation.Blend, Points> blend =
                by -> x.times(by.ofInput()).plus(by.ofPrediction(), results.get(0));
        return new Estimate(blend.apply(c.clean()), blend.apply(c.noise()), results.get(1));
    }

    private GridNetwork.Output predict(Tensor x) {
        Trace trace = x.trace();
        return network.predict(x.times(trace.hostScalar("scale")), trace.input("time"));
    }

    /** The prediction, and the spread: the lower bound unless the network learned one. */
    private static List<Tensor> outputs(GridNetwork.Output output) {
        Tensor prediction = output.prediction();
        return List.of(
                prediction, output.variance().map(v -> v.plus(1).times(0.5)).orElseGet(prediction::zerosLike));
    }

    private List<Tensor> traceForward(Trace trace, Function<String, Tensor> pictures) {
        trace.forgoGradients();
        return outputs(predict(pictures.apply("x")));
    }

    private List<Tensor> traceGuided(Trace trace, Function<String, Tensor> pictures) {
        Tensor x = pictures.apply("x").differentiable();
        GridNetwork.Output output = predict(x);
        Tensor clean =
                x.times(trace.hostScalar("ofInput")).plus(output.prediction().times(trace.hostScalar("ofPrediction")));
        Tensor misfit = pictures.apply("y")
                .minus(clean)
                .times(pictures.apply("mask"))
                .square()
                .sum();
        return Stream.concat(outputs(output).stream(), trace.gradients(misfit.times(-0.5), List.of(x)).stream())
                .toList();
    }
}
