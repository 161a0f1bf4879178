package org.ravenstream.examples.mamba;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.sequence.SequenceNetwork;
import org.ravenstream.models.sequence.SequenceNetwork.Cache;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** A short causal convolution, then h ← exp(ΔA) h + ΔB x and y = C h + D x, where Δ, B and C depend on the token. */
final class MambaBlock {
    private static final int KERNEL = 4;

    private final String name;
    private final int rank;
    private final int state;
    private final Linear in;
    private final Parameter kernel;
    private final Parameter kernelBias;
    private final Linear selection;
    private final Linear stride;
    private final Parameter logA;
    private final Parameter skip;
    private final Linear out;

    MambaBlock(Parameters parameters, String name, int width, int state) {
        this.name = name;
        this.state = state;
        int inner = 2 * width;
        rank = (width + 15) / 16;
        in = Linear.unbiased(parameters, name + ".in_proj", width, 2 * inner, Initialiser.fanIn(width));
        kernel = parameters.add(name + ".conv1d.weight", Initialiser.fanIn(KERNEL), inner, 1, KERNEL);
        kernelBias = parameters.add(name + ".conv1d.bias", Initialiser.fanIn(KERNEL), inner);
        selection = Linear.unbiased(parameters, name + ".x_proj", inner, rank + 2 * state, Initialiser.fanIn(inner));
        // Softplus of these biases is log-uniform from 0.001 to 0.1.
        stride = Linear.unbiased(parameters, name + ".dt_proj", rank, inner, Initialiser.fanIn(rank))
                .withBias(
                        parameters,
                        (shape, random) -> Array.tabulate(
                                shape, unused -> Math.log(Math.expm1(Math.pow(10, random.nextDouble(-3, -1))))));
        logA = parameters.add(
                name + ".A_log", (shape, random) -> Array.tabulate(shape, i -> Math.log(1 + i % state)), inner, state);
        skip = parameters.add(name + ".D", Initialiser.constant(1), inner);
        out = Linear.unbiased(parameters, name + ".out_proj", inner, width, Initialiser.fanIn(inner));
    }

    List<Parameter> hiddenMatrices() {
        return List.of(in.weight(), out.weight());
    }

    Tensor apply(Tensor tokens, Cache cache) {
        List<Tensor> halves = in.apply(tokens).asFloat().chunks(2, -1);
        Tensor x = convolve(halves.get(0), cache).silu();
        return out.apply(scan(x, cache)
                .plusProduct(x, skip.in(x.trace()))
                .times(halves.get(1).silu()));
    }

    private Tensor convolve(Tensor x, Cache cache) {
        Trace trace = x.trace();
        Tensor window = cache == Cache.EXTEND
                ? Tensor.concat(1, trace.variable(name + ".recent"), x)
                : x.padTokens(KERNEL - 1, 0);
        if (cache != Cache.NONE) {
            trace.keep(name + ".recent", window.slice(1, 1 - KERNEL, Integer.MAX_VALUE));
        }
        List<Tensor> taps = kernel.in(trace).reshape(-1, KERNEL).unbind(KERNEL, 1); // each (channel)
        Tensor sum = kernelBias.in(trace);
        for (int tap = 0; tap < KERNEL; tap++) {
            sum = sum.plusProduct(window.sliceLike(1, tap, x), taps.get(tap));
        }
        return sum;
    }

    /** A trace has no loops, so a pass takes a fixed number of steps. Those past the end have Δ = 0, and leave h as it is. */
    private Tensor scan(Tensor x, Cache cache) {
        Trace trace = x.trace();
        int steps = cache == Cache.EXTEND ? 1 : SequenceNetwork.MAX_TOKENS;
        List<Tensor> selected = selection.apply(x).asFloat().split(rank, state, state);
        Tensor delta = stride.apply(selected.get(0)).asFloat().softplus();
        // Each step works on (sequence, state, channel).
        BiFunction<Tensor, Integer, List<Tensor>> byStep = (all, axis) ->
                all.padTokens(0, steps).slice(1, 0, steps).unsqueeze(axis).unbind(steps, 1);
        List<Tensor> deltas = byStep.apply(delta, 2);
        List<Tensor> inputs = byStep.apply(delta.times(x), 2);
        List<Tensor> b = byStep.apply(selected.get(1), 3);
        List<Tensor> c = byStep.apply(selected.get(2), 3);
        Tensor a = logA.in(trace).exp().negate().transpose().contiguous(); // (state, channel)
        Tensor h = cache == Cache.EXTEND ? trace.variable(name + ".state") : trace.constant(Array.scalar(0));
        List<Tensor> y = new ArrayList<>();
        for (int t = 0; t < steps; t++) {
            h = b.get(t).times(inputs.get(t)).plusProduct(deltas.get(t).times(a).exp(), h);
            y.add(h.times(c.get(t)).sum(1));
        }
        if (cache != Cache.NONE) {
            trace.keep(name + ".state", h);
        }
        return Tensor.stack(1, y).sliceLike(1, 0, x);
    }
}
