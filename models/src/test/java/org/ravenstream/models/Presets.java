package org.ravenstream.models;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.models.training.TrainingSet;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/** Builds presets for tests, with settings given as key=value. */
public record Presets(String name, Model model, Settings settings) {
    public static Presets of(String name, String... assignments) {
        Settings settings = Models.resolve(name, List.of(), parse(assignments));
        return new Presets(name, Models.create(name, settings), settings);
    }

    public Learner learner(List<Matrix> data) {
        return learner(MatrixSet.unlabelled(data), Learner.untrained(model, settings));
    }

    public Learner learner(TrainingSet data, Snapshot start) {
        return new Learner(model, settings, data, start, Device.CPU);
    }

    public Session session(Map<String, Array> weights) {
        Session session = new Session(Compute.of(Device.CPU, settings), () -> false);
        model.load(weights, session);
        return session;
    }

    /** Weights with no zeros, so that every part of the network takes part. */
    public Map<String, Array> randomWeights(double deviation) {
        RandomGenerator random = Seeds.random(5);
        Map<String, Array> weights = new HashMap<>();
        model.parameters()
                .forEach(parameter -> weights.put(
                        parameter.name(), Initialiser.normal(deviation).create(parameter.shape(), random)));
        return weights;
    }

    public Settings settingsOf(Solver solver, String... assignments) {
        return Models.preset(name).resolve(solver.settings(), parse(assignments));
    }

    /** Unlabelled draws, with the streams 0, 1, 2 and so on. */
    public static Draws draws(Session session, Settings settings, int count) {
        return new Draws(
                session,
                settings,
                IntStream.range(0, count).mapToObj(i -> Seeds.random(i)).toList(),
                Collections.nCopies(count, 0));
    }

    private static List<Assignment> parse(String... assignments) {
        return Stream.of(assignments)
                .map(text -> text.split("=", 2))
                .map(parts -> new Assignment(parts[0], parts[1], "test"))
                .toList();
    }
}
