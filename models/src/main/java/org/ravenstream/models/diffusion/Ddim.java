package org.ravenstream.models.diffusion;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;

/** Deterministic DDIM (Song et al. 2021, equation 12 with σ = 0), on evenly spaced timesteps. */
public final class Ddim implements Solver.Generating {
    public static final Setting<Integer> STEPS = Setting.integer("generate.steps", 100, 1, NoiseSchedule.TIMESTEPS);

    /** Grids per network call. Small calls stay in the processor's cache and bound the memory. */
    static final int CHUNK = 32;

    private final Graph step;

    public Ddim(NoisePredictor network) {
        step = trace -> List.of(traceStep(network, trace, false));
    }

    @Override
    public String name() {
        return "ddim";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(STEPS);
    }

    @Override
    public List<Matrix> generate(Session session, Settings settings, List<RandomGenerator> randoms) {
        return Lists.partition(randoms, CHUNK).stream()
                .flatMap(chunk -> Grids.decode(denoise(session, Grids.noise(chunk), settings.get(STEPS))).stream())
                .toList();
    }

    public Array denoise(Session session, Array noise, int steps) {
        Array x = noise;
        for (int k = steps - 1; k >= 0; k--) {
            x = session.run(step, stepInputs(x, k, steps)).get(0);
        }
        return x;
    }

    /** Moves the input x one kept timestep towards the data. With {@code clip}, x̂₀ is held to [−1, 1]. */
    static Tensor traceStep(NoisePredictor network, Trace trace, boolean clip) {
        Tensor x = trace.input("x");
        Tensor signal = trace.input("signal");
        Tensor sigma = trace.input("sigma");
        Tensor epsilon = network.predict(x, trace.input("t")).noise();
        Tensor x0 = x.minus(sigma.times(epsilon)).over(signal);
        if (clip) {
            x0 = x0.atLeast(-1).atMost(1);
            epsilon = x.minus(signal.times(x0)).over(sigma);
        }
        return atNextLevel(x0, epsilon);
    }

    /** Mixes clean grids with noise, in the proportions of the timestep that this step arrives at. */
    static Tensor atNextLevel(Tensor clean, Tensor noise) {
        Trace trace = clean.trace();
        return trace.input("nextSignal")
                .times(clean)
                .plus(trace.input("nextSigma").times(noise));
    }

    static Map<String, Array> stepInputs(Array x, int k, int steps) {
        int t = timestep(k, steps);
        double alphaBar = NoiseSchedule.alphaBar(t);
        double nextAlphaBar = NoiseSchedule.alphaBar(timestep(k - 1, steps));
        return Map.of(
                "x", x,
                "t", Array.of(new float[] {t}, 1),
                "signal", Array.scalar(Math.sqrt(alphaBar)),
                "sigma", Array.scalar(Math.sqrt(1 - alphaBar)),
                "nextSignal", Array.scalar(Math.sqrt(nextAlphaBar)),
                "nextSigma", Array.scalar(Math.sqrt(1 - nextAlphaBar)));
    }

    private static int timestep(int k, int steps) {
        return k * NoiseSchedule.TIMESTEPS / steps;
    }
}
