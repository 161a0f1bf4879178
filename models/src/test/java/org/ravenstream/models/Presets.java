package org.ravenstream.models;

import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.training.Learner;
import org.ravenstream.puzzles.matrix.Matrix;

/** Builds presets for tests, with settings given as key=value. */
public record Presets(Model model, Settings settings) {
    public static Presets of(String name, String... assignments) {
        Settings settings = Models.resolve(
                name,
                List.of(),
                Stream.of(assignments)
                        .map(text -> text.split("=", 2))
                        .map(parts -> new Assignment(parts[0], parts[1], "test"))
                        .toList());
        return new Presets(Models.create(name, settings), settings);
    }

    public Learner learner(List<Matrix> data) {
        return new Learner(model, settings, data, Learner.untrained(model, settings));
    }
}
