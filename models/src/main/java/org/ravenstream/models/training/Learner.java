package org.ravenstream.models.training;

import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.InPlace;
import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;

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

    /** A float32 holds every whole number below this. */
    private static final int DROPOUT_SEEDS = 1 << 24;

    private static final int MAX_HELPERS = 8;

    private static final double LARGEST_GRADIENT = 1e5;

    private final Model model;
    private final Settings settings;
    private final TrainingSet data;
    private final Schedules schedules;
    private final Batches batches;
    private final long seed;
    private final long optimiserStart;
    private final Session session;
    private final Graph update;
    private final InputQueue queue;
    private long step;
    private long lossTakenAt;

    public Learner(Model model, Settings settings, TrainingSet data, Snapshot start, Device device) {
        this(model, settings, data, start, 0, device);
    }

    /** An optimiser that was fresh at a later step than 0 corrects its bias from there. */
    public Learner(
            Model model, Settings settings, TrainingSet data, Snapshot start, long optimiserStart, Device device) {
        this.optimiserStart = optimiserStart;
        this.model = model;
        this.settings = settings;
        this.data = data;
        schedules = new Schedules(settings);
        seed = settings.get(TrainingSettings.SEED);
        batches = new Batches(
                data.size(),
                model.objective().order(),
                settings.get(TrainingSettings.BATCH),
                Seeds.mix(seed, BATCH_STREAM));
        update = update(model, settings, data);
        step = start.step();
        lossTakenAt = step;
        session = new Session(Compute.of(device, settings), () -> false);
        try {
            restore(start);
        } catch (RuntimeException e) {
            // A model too large for the device must not hold its memory against the next run.
            session.close();
            throw e;
        }
        // On a CPU, helpers would only take cores from libtorch.
        int helpers = device.isCpu() || !data.isSlowToPrepare()
                ? 0
                : Ints.constrainToRange(Runtime.getRuntime().availableProcessors() - 1, 1, MAX_HELPERS);
        queue = new InputQueue(step, helpers, later -> {
            List<Integer> batch = batches.at(later);
            return () -> inputsAt(later, batch);
        });
    }

    private void restore(Snapshot start) {
        for (Parameter parameter : model.parameters()) {
            session.set(parameter.name(), parameter.from(start.weights()), parameter.trainable());
            session.set(AVERAGED + parameter.name(), parameter.from(start.averaged()), false);
        }
        start.optimiserState().forEach((name, value) -> session.set(name, value, false));
        data.copyTo(session);
        LossTotals.reset(session);
    }

    /** The state at step 0. */
    public static Snapshot untrained(Model model, Settings settings) {
        RandomGenerator random = Seeds.random(settings.get(TrainingSettings.SEED), INITIAL_WEIGHTS_STREAM);
        Map<String, Array> weights = new HashMap<>();
        for (Parameter parameter : model.parameters()) {
            weights.put(parameter.name(), parameter.initialiser().create(parameter.shape(), random));
        }
        return new Snapshot(0, weights, weights, freshOptimiser(model));
    }

    public static Map<String, Array> freshOptimiser(Model model) {
        Map<String, Array> state = new HashMap<>();
        model.optimiser().state().forEach((name, shape) -> state.put(name, Array.zeros(shape)));
        return state;
    }

    /** The number of steps taken. */
    public long step() {
        return step;
    }

    /** The learning rate of the latest step. */
    public double rate() {
        return settings.get(TrainingSettings.RATE) * schedules.rateScale(step);
    }

    /** Takes one step. On a GPU this only queues the work. */
    public void advance() {
        step++;
        session.run(update, queue.next());
    }

    private Map<String, Array> inputsAt(long step, List<Integer> batch) {
        RandomGenerator random = Seeds.random(seed, NOISE_STREAM, step);
        Map<String, Array> inputs = new HashMap<>(data.inputs(model, batch, random));
        inputs.put("dropoutSeed", Array.scalar(random.nextInt(DROPOUT_SEEDS)));
        inputs.put("step", Array.scalar((double) (step - optimiserStart)));
        inputs.put("rateScale", Array.scalar(schedules.rateScale(step)));
        inputs.put("averageShare", Array.scalar(1 - schedules.averageDecay(step)));
        return inputs;
    }

    /**
     * The mean loss of the steps since this was last asked, of which there must be some. It waits for the device.
     *
     * @throws ArithmeticException naming the first step whose loss was not finite
     */
    public double takeLoss() {
        double mean = LossTotals.mean(session, lossTakenAt, step);
        LossTotals.reset(session);
        lossTakenAt = step;
        return mean;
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

    /** One step of training. */
    static Graph update(Model model, Settings settings, TrainingSet data) {
        List<Parameter> trainable = model.trainable();
        return trace -> {
            List<Tensor> weights =
                    trainable.stream().map(parameter -> parameter.in(trace)).toList();
            trace.startTraining(trace.hostScalar("dropoutSeed"));
            Tensor loss = data.loss(model, trace);
            List<Tensor> gradients = limit(trace.gradients(loss, weights), settings);
            model.optimiser()
                    .update(
                            parameter -> gradients.get(trainable.indexOf(parameter)),
                            trace.input("step"),
                            trace.hostScalar("rateScale"));
            // Running statistics and codebooks are averaged too, so that they fit the averaged weights.
            InPlace.moveTowards(
                    model.parameters().stream()
                            .map(parameter -> trace.variable(AVERAGED + parameter.name()))
                            .toList(),
                    model.parameters().stream()
                            .map(parameter -> parameter.in(trace).detach())
                            .toList(),
                    Scalar.of(trace.hostScalar("averageShare")));
            LossTotals.add(loss);
            return List.of();
        };
    }

    private static List<Tensor> limit(List<Tensor> raw, Settings settings) {
        List<Tensor> gradients = settings.get(TrainingSettings.REPLACE_NAN_GRADIENTS)
                ? raw.stream()
                        .map(gradient -> gradient.madeFinite(LARGEST_GRADIENT))
                        .toList()
                : raw;
        double clipNorm = settings.get(TrainingSettings.CLIP_NORM);
        if (clipNorm == 0) {
            return gradients;
        }
        Tensor norm =
                Tensor.stack(0, gradients.stream().map(Tensor::norm).toList()).norm();
        Tensor factor = norm.plus(1e-6).reciprocal().times(clipNorm).atMost(1);
        return gradients.stream().map(gradient -> gradient.times(factor)).toList();
    }

    @Override
    public void close() {
        queue.close();
        session.close();
    }
}
