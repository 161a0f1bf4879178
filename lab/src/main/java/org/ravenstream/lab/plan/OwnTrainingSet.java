package org.ravenstream.lab.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.files.TrainingFile;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.RuleSet;

/**
 * A training file from {@code --train}.
 *
 * @param settings those that were given, and those that make it the run's training split
 */
public record OwnTrainingSet(List<Matrix> matrices, List<Assignment> settings, String description) {
    public static OwnTrainingSet read(Path path, Hints hints, List<Assignment> given) throws IOException {
        if (given.stream().anyMatch(assignment -> assignment.key().equals(DatasetSettings.PER_RULE.key()))) {
            throw new InvalidInputException("--train: the file has its own size; leave per-rule out");
        }
        List<Assignment> ofRules = given.stream()
                .filter(assignment -> Stream.of(
                                DatasetSettings.RULES, DatasetSettings.HELD_OUT, DatasetSettings.OBJECTS)
                        .anyMatch(setting -> setting.key().equals(assignment.key())))
                .toList();
        MatrixSpec dataset = DatasetSettings.matrices(Settings.resolve(DatasetSettings.OF_MATRICES, ofRules));
        RuleSet untrained = dataset.trained().complement();
        TrainingFile file =
                TrainingFile.open(path, hints, Optional.of(untrained).filter(unused -> !ofRules.isEmpty()));
        file.checkHoldsOut(dataset.heldOut());
        List<Assignment> settings = new ArrayList<>(given);
        settings.add(
                new Assignment(DatasetSettings.PER_RULE.key(), String.valueOf(file.perRule(untrained)), "--train"));
        settings.add(new Assignment(
                DatasetSettings.TRAIN.key(), Supplied.of(file.matrices()).toString(), "--train"));
        return new OwnTrainingSet(file.matrices(), settings, path + ": took " + file.description());
    }
}
