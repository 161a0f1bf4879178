package org.ravenstream.models.training;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Trains a model, one native call a step. It belongs to the thread that made it.
 *
 * <p>All randomness comes from the seed and the step, so on the same CPU and thread count a learner restored from a
 * snapshot goes on exactly as the original would have.
 */
public final class Learner implements AutoCloseable {
    private static final String AVERAGED = "averaged.";
    private static final int INITIAL_WEIGHTS_STREAM = 1;
    private static final int BATCH_STREAM = 2;
    private static final int NOISE_STREAM = 3;

    private final Model model;
    private final Schedules schedules;
    private final Batches batches;
    private final long seed;
    private final double rate;
    private final double clipNorm;
    private final Session session;
    private final Graph update = this::traceUpdate;
    private long step;

    public Learner(Model model, Settings settings, List<Matrix> data, Snapshot start) {
        this.model = model;
        schedules = Schedules.of(settings);
        seed = settings.get(TrainingSettings.SEED);
        rate = settings.get(TrainingSettings.RATE);
        clipNorm = settings.get(TrainingSettings.CLIP_NORM);
        batches = new Batches(
                data, model.objective().order(), settings.get(TrainingSettings.BATCH), Seeds.mix(seed, BATCH_STREAM));
        step = start.step();
        session = new Session(settings.get(TrainingSettings.THREADS));
        for (Parameter parameter : model.parameters()) {
            session.set(parameter.name(), parameter.from(start.weights()), parameter.trainable());
            session.set(AVERAGED + parameter.name(), parameter.from(start.averaged()), false);
        }
        start.optimiserState().forEach((name, value) -> session.set(name, value, false));
    }

    /** The state at step 0. */
    public static Snapshot untrained(Model model, Settings settings) {
        RandomGenerator random = Seeds.random(settings.get(TrainingSettings.SEED), INITIAL_WEIGHTS_STREAM);
        Map<String, Array> weights = new HashMap<>();
        for (Parameter parameter : model.parameters()) {
            weights.put(parameter.name(), parameter.initialiser().create(parameter.shape(), random));
        }
        Map<String, Array> optimiserState = new HashMap<>();
        model.optimiser().state().forEach((name, shape) -> optimiserState.put(name, Array.zeros(shape)));
        return new Snapshot(0, weights, weights, optimiserState);
    }

    /** The number of steps taken. */
    public long step() {
        return step;
    }

    /** The learning rate of the latest step. */
    public double rate() {
        return rate * schedules.rateScale(step);
    }

    /** Takes one step, and returns its loss. */
    public double advance() {
        step++;
        Map<String, Array> inputs =
                new HashMap<>(model.objective().inputs(batches.at(step), Seeds.random(seed, NOISE_STREAM, step)));
        inputs.put("step", Array.scalar((double) step));
        inputs.put("rateScale", Array.scalar(schedules.rateScale(step)));
        inputs.put("averageShare", Array.scalar(1 - schedules.averageDecay(step)));
        float loss = session.run(update, inputs).get(0).values()[0];
        if (!Float.isFinite(loss)) {
            throw new ArithmeticException("the loss is " + loss + " at step " + step + "; try a lower rate");
        }
        return loss;
    }

    public Snapshot snapshot() {
        Map<String, Array> weights = new HashMap<>();
        Map<String, Array> averaged = new HashMap<>();
        for (Parameter parameter : model.parameters()) {
            weights.put(parameter.name(), session.get(parameter.name()));
            averaged.put(parameter.name(), session.get(AVERAGED + parameter.name()));
        }
        Map<String, Array> optimiserState = new HashMap<>();
        model.optimiser().state().keySet().forEach(name -> optimiserState.put(name, session.get(name)));
        return new Snapshot(step, weights, averaged, optimiserState);
    }

    private List<Tensor> traceUpdate(Trace trace) {
        List<Parameter> trainable = model.trainable();
        List<Tensor> weights =
                trainable.stream().map(parameter -> parameter.in(trace)).toList();
        Tensor loss = model.objective().loss(trace);
        List<Tensor> gradients = clip(trace, trace.gradients(loss, weights));
        model.optimiser()
                .update(
                        parameter -> gradients.get(trainable.indexOf(parameter)),
                        trace.input("step"),
                        trace.input("rateScale"));
        for (Parameter parameter : trainable) {
            Tensor average = trace.variable(AVERAGED + parameter.name());
            trace.mutate("lerp_", average, parameter.in(trace).detach(), trace.input("averageShare"));
        }
        return List.of(loss.detach());
    }

    private List<Tensor> clip(Trace trace, List<Tensor> gradients) {
        if (clipNorm == 0) {
            return gradients;
        }
        Tensor norm = trace.call("stack", gradients.stream().map(Tensor::norm).toList())
                .norm();
        Tensor factor = norm.plus(1e-6).reciprocal().times(clipNorm).atMost(1);
        return gradients.stream().map(gradient -> gradient.times(factor)).toList();
    }

    @Override
    public void close() {
        session.close();
    }
}
