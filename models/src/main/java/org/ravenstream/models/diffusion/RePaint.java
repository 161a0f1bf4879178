package org.ravenstream.models.diffusion;

import java.util.ArrayList;
import java.util.HashMap;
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

/** RePaint (Lugmayr et al. 2022) without its resampling loops: after each DDIM step, the shown panels are put back. */
public final class RePaint implements Solver.Completing {
    public static final Setting<Integer> STEPS = Setting.integer("complete.steps", 200, 1, NoiseSchedule.TIMESTEPS);

    /** The paper's code clips x̂₀ to [−1, 1], which rules out shapes above 4, and sizes and colours above 6. */
    public static final Setting<Boolean> CLIP = Setting.flag("complete.clip", true);

    private final Graph clippedStep;
    private final Graph unclippedStep;

    public RePaint(NoisePredictor network) {
        clippedStep = trace -> traceStep(network, trace, true);
        unclippedStep = trace -> traceStep(network, trace, false);
    }

    @Override
    public String name() {
        return "repaint";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(STEPS, CLIP);
    }

    @Override
    public List<Matrix> complete(
            Session session, Settings settings, List<Matrix> puzzles, List<RandomGenerator> randoms) {
        Graph step = settings.get(CLIP) ? clippedStep : unclippedStep;
        int steps = settings.get(STEPS);
        List<Matrix> completed = new ArrayList<>();
        for (int from = 0; from < puzzles.size(); from += Ddim.CHUNK) {
            int to = Math.min(from + Ddim.CHUNK, puzzles.size());
            Array y = Grids.encode(puzzles.subList(from, to));
            Array x = Grids.noise(randoms.subList(from, to));
            for (int k = steps - 1; k >= 0; k--) {
                Map<String, Array> inputs = new HashMap<>(Ddim.stepInputs(x, k, steps));
                inputs.put("y", y);
                inputs.put("z", Grids.noise(randoms.subList(from, to)));
                x = session.run(step, inputs).get(0);
            }
            completed.addAll(Grids.decode(x));
        }
        return completed;
    }

    private static List<Tensor> traceStep(NoisePredictor network, Trace trace, boolean clip) {
        Tensor hidden = Ddim.traceStep(network, trace, clip);
        Tensor shown = Ddim.atNextLevel(trace.input("y"), trace.input("z"));
        return List.of(trace.constant(Grids.observedMask()).ifLessThan(0.5, hidden, shown));
    }
}
