package org.ravenstream.bench.networks;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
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
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** A preset with weights and data to be timed on. */
record Subject(String name, Settings settings, Model model, Snapshot start, List<Matrix> data) {
    private static final int MATRICES = 8192;
    private static final double JITTER = 0.02;

    /** Untrained weights are jittered, since their zeros would hide most of the network from the comparison. */
    static Subject untrained(String name, int threads, List<String> assignments) {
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
        return new Subject(
                name,
                settings,
                model,
                new Snapshot(0, weights, weights, fresh.optimiserState()),
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(MATRICES).toList());
    }

    static List<Assignment> parse(List<String> assignments) {
        return assignments.stream()
                .map(text -> text.split("=", 2))
                .map(parts -> new Assignment(parts[0], parts[1], "bench"))
                .toList();
    }

    Subject trainedFor(int steps) {
        try (Learner learner = learner()) {
            while (learner.step() < steps) {
                learner.advance();
            }
            return new Subject(name, settings, model, learner.snapshot(), data);
        }
    }

    Learner learner() {
        return new Learner(model, settings, MatrixSet.unlabelled(data), start, Device.CPU);
    }

    Session session() {
        Session session = new Session(Compute.of(Device.CPU, settings), () -> false);
        model.load(start.weights(), session);
        return session;
    }

    int batch() {
        return settings.get(TrainingSettings.BATCH);
    }

    /** The objective's inputs for the first matrices. */
    Map<String, Array> firstInputs() {
        return Condition.withLabels(
                model.objective(MatrixObjective.class).inputs(data.subList(0, batch()), Seeds.random(1)),
                Collections.nCopies(batch(), 0));
    }

    /**
     * A pass over the first matrices, with no dropout.
     *
     * @param multiplyAdds of the pass's products
     */
    record FirstPass(double loss, double multiplyAdds) {}

    FirstPass firstPass() {
        try (Session session = session()) {
            List<Array> results = session.run(
                    trace -> List.of(
                            model.objective(MatrixObjective.class)
                                    .loss(trace.constant(Array.ofCells(data.subList(0, batch())))),
                            trace.multiplyAdds()),
                    firstInputs());
            return new FirstPass(results.get(0).values()[0], results.get(1).values()[0]);
        }
    }
}
