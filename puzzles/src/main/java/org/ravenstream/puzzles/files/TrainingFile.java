package org.ravenstream.puzzles.files;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;

/**
 * The matrices of a file that a model is trained on.
 *
 * @param leftOut the rules that a rows-by-rule file has but that do not count
 */
public record TrainingFile(Path path, List<Matrix> matrices, RuleSet leftOut, String description) {
    /** The trainer counts matrices in float32. */
    public static final int MAX_MATRICES = Rule.COUNT * MatrixSpec.MAX_PER_RULE;

    /** A rows-by-rule file loses the held-out rules, by default the usual ones. */
    public static TrainingFile open(Path path, Hints hints, Optional<RuleSet> heldOut) throws IOException {
        MatrixFile file = MatrixFile.open(path, hints);
        if (file.size() > MAX_MATRICES) {
            throw new InvalidInputException(
                    path + " holds " + file.size() + " matrices; a training set has at most " + MAX_MATRICES);
        }
        if (!file.layouts().contains(Layout.ROWS_BY_RULE)) {
            return new TrainingFile(path, file, RuleSet.NONE, file.describe());
        }
        if (file.layouts().size() > 1 && heldOut.isEmpty()) {
            throw new InvalidInputException(path + " could be 40 nested matrices or one for each rule; give --held-out"
                    + " none to count them all, or the rules to leave out");
        }
        RuleSet leftOut = heldOut.orElse(RuleSet.DEFAULT_HELD_OUT);
        List<Integer> trained = leftOut.complement().ids();
        if (trained.isEmpty()) {
            throw new InvalidInputException("all 40 rules are held out; leave at least one to train on");
        }
        int perRule = file.size() / Rule.COUNT;
        List<Integer> places =
                ContiguousSet.closedOpen(0, perRule * trained.size()).asList();
        return new TrainingFile(
                path,
                Lists.transform(places, place -> file.get(trained.get(place / perRule) * perRule + place % perRule)),
                leftOut,
                file.describe());
    }

    /** Refuses a file with a row that only a held-out rule explains. */
    public void checkHoldsOut(RuleSet heldOut) {
        for (int index = 0; index < matrices.size(); index++) {
            for (RuleSet rules : Checker.check(matrices.get(index)).rows()) {
                if (!rules.isEmpty() && rules.and(heldOut).equals(rules)) {
                    throw new InvalidInputException(path + ": matrix " + index + " has a row of the held-out rule "
                            + rules + "; give --held-out the rules that this file lacks, or none");
                }
            }
        }
    }

    /** The matrices for each trained rule that make a generated control split about as large. */
    public int perRule(RuleSet heldOut) {
        int rules = Math.max(1, heldOut.complement().size());
        return Math.min(MatrixSpec.MAX_PER_RULE, IntMath.divide(matrices.size(), rules, RoundingMode.CEILING));
    }
}
