package org.ravenstream.cli.check;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;

/**
 * The matrices of a file that a model was trained on.
 *
 * @param leftOut the rules that a rows-by-rule file has but that do not count
 */
public record TrainingFile(Path path, List<Matrix> matrices, RuleSet leftOut) {
    public static TrainingFile open(Path path, Optional<RuleSet> heldOut) throws IOException {
        MatrixFile file = MatrixFile.open(path);
        if (!file.layouts().contains(Layout.ROWS_BY_RULE)) {
            if (heldOut.filter(rules -> !rules.isEmpty()).isPresent()) {
                throw new InvalidInputException(path + " does not say which rule a matrix has; leave --held-out out");
            }
            return new TrainingFile(path, List.copyOf(file), RuleSet.NONE);
        }
        if (file.layouts().size() > 1 && heldOut.isEmpty()) {
            throw new InvalidInputException(
                    path + " could be 40 nested matrices or one for each rule; give --held-out none"
                            + " to count them all, or the rules to leave out");
        }
        RuleSet leftOut = heldOut.orElse(RuleSet.DEFAULT_HELD_OUT);
        int perRule = file.size() / Rule.COUNT;
        List<Matrix> trained = leftOut.complement().ids().stream()
                .flatMap(rule -> file.subList(rule * perRule, (rule + 1) * perRule).stream())
                .toList();
        return new TrainingFile(path, trained, leftOut);
    }
}
