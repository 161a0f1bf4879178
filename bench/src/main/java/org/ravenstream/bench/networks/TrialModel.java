package org.ravenstream.bench.networks;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.ravenstream.bench.ExamplePuzzles;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * A preset with weights, to be timed or tried on a device.
 *
 * @param examples how many puzzles it trains on
 */
public record TrialModel(String name, Settings settings, Model model, Snapshot start, int examples, Device device) {
    private static final int EXAMPLES = 8192;
    private static final double JITTER = 0.02;

    /** Untrained weights are jittered, since their zeros would hide most of the network from the comparison. */
    public static TrialModel untrained(String name, int threads, List<String> assignments) {
        Settings settings = Models.resolve(
                name,
                List.of(),
                parse(Stream.concat(assignments.stream(), Stream.of("threads=" + threads))
                        .toList()));
        Model model = Models.create(name, settings);
        Snapshot fresh = Learner.untrained(model, settings);
        Map<String, Array> weights = new HashMap<>(fresh.weights());
        RandomGenerator random = Seeds.random(0);
        for (Parameter parameter : model.trainable()) {
            float[] values = parameter.from(weights).values();
            weights.put(
                    parameter.name(),
                    Array.tabulate(parameter.shape(), i -> values[i] + random.nextDouble(-JITTER, JITTER)));
        }
        return new TrialModel(
                name, settings, model, new Snapshot(0, weights, weights, fresh.optimiserState()), EXAMPLES, Device.CPU);
    }

    static List<Assignment> parse(List<String> assignments) {
        return assignments.stream()
                .map(text -> text.split("=", 2))
                .map(parts -> new Assignment(parts[0], parts[1], "bench"))
                .toList();
    }

    public TrialModel on(Device other) {
        return new TrialModel(name, settings, model, start, examples, other);
    }

    public TrialModel from(Snapshot state) {
        return new TrialModel(name, settings, model, state, examples, device);
    }

    public TrialModel in(Precision precision) {
        return with(TrainingSettings.PRECISION.key(), precision.label());
    }

    public TrialModel onOneCpuThread() {
        return with(TrainingSettings.THREADS.key(), "1").on(Device.CPU);
    }

    /** With no more puzzles than one step takes, so that a learner starts quickly. */
    public TrialModel withOneBatch() {
        return new TrialModel(name, settings, model, start, batch(), device);
    }

    /** Only for a setting that does not change the model. */
    private TrialModel with(String key, String value) {
        Map<String, String> values = new HashMap<>(settings.values());
        values.put(key, value);
        return new TrialModel(name, new Settings(values), model, start, examples, device);
    }

    List<Matrix> data() {
        return ExamplePuzzles.matrices(examples);
    }

    TrialModel trainedFor(int steps) {
        try (Learner learner = learner()) {
            while (learner.step() < steps) {
                learner.advance();
            }
            return from(learner.snapshot());
        }
    }

    public Learner learner() {
        return new Learner(model, settings, ExamplePuzzles.toTrain(model, examples), start, device);
    }

    public Session session() {
        Session session = new Session(Compute.of(device, settings), () -> false);
        try {
            model.load(start.weights(), session);
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
        return session;
    }

    public int batch() {
        return settings.get(TrainingSettings.BATCH);
    }

    /** The objective's inputs for the first matrices. */
    Map<String, Array> firstInputs() {
        return Condition.withLabels(
                model.objective(MatrixObjective.class).inputs(ExamplePuzzles.matrices(batch()), Seeds.random(1)),
                Collections.nCopies(batch(), 0));
    }

    /**
     * A pass over the first matrices, in float32 and with no dropout.
     *
     * @param multiplyAdds of the pass's products
     */
    record FirstPass(double loss, double multiplyAdds) {}

    FirstPass firstPass() {
        try (Session session = in(Precision.FP32).session()) {
            List<Array> results = session.run(
                    trace -> List.of(
                            model.objective(MatrixObjective.class)
                                    .loss(trace.constant(Array.ofCells(ExamplePuzzles.matrices(batch())))),
                            trace.multiplyAdds()),
                    firstInputs());
            return new FirstPass(results.get(0).values()[0], results.get(1).values()[0]);
        }
    }
}
