package org.ravenstream.puzzles.generator;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;

/**
 * A dataset of GenRAVEN matrices.
 *
 * <p>A split takes its rules in turn: with n rules, matrix i has the (i mod n)th.
 *
 * @param perRule matrices for each trained rule, in the control split and in a generated training split
 * @param testPerRule completion puzzles for each of all 40 rules
 * @param supplied set if the training split is a user's own
 */
public record MatrixSpec(long seed, int perRule, RuleSet heldOut, int testPerRule, Optional<Supplied> supplied)
        implements DatasetSpec {
    public static final int MAX_PER_RULE = 400_000;
    public static final MatrixSpec DEFAULT = new MatrixSpec(0, 4000, RuleSet.DEFAULT_HELD_OUT, 50);

    private static final int PROBE_PER_RULE = 4000;

    public MatrixSpec {
        for (int count : new int[] {perRule, testPerRule}) {
            if (count < 1 || count > MAX_PER_RULE) {
                throw new InvalidInputException(
                        count + " matrices per rule is out of range; give 1 to " + MAX_PER_RULE);
            }
        }
        if (heldOut.equals(RuleSet.ALL)) {
            throw new InvalidInputException("all 40 rules are held out; leave at least one to train on");
        }
    }

    /** A dataset that is wholly generated. */
    public MatrixSpec(long seed, int perRule, RuleSet heldOut, int testPerRule) {
        this(seed, perRule, heldOut, testPerRule, Optional.empty());
    }

    @Override
    public Domain domain() {
        return Domain.MATRICES;
    }

    @Override
    public List<Split> usualSplits() {
        return List.of(Split.TRAIN, Split.TEST, Split.CONTROL);
    }

    @Override
    public boolean isGenerated(Split split) {
        return split != Split.TRAIN || supplied.isEmpty();
    }

    public RuleSet trained() {
        return heldOut.complement();
    }

    public RuleSet rules(Split split) {
        return split == Split.TRAIN || split == Split.CONTROL ? trained() : RuleSet.ALL;
    }

    @Override
    public int size(Split split) {
        if (!isGenerated(split)) {
            return supplied.orElseThrow().count();
        }
        return rules(split).size()
                * switch (split) {
                    case TRAIN, CONTROL -> perRule;
                    case TEST -> testPerRule;
                    case PROBE -> PROBE_PER_RULE;
                    case VALIDATION ->
                        throw new InvalidInputException(
                                "matrices have no validation split; give train, control, test or probe");
                };
    }

    public Rule ruleAt(Split split, int index) {
        checkArgument(isGenerated(split), "a supplied training split has no order of rules");
        RuleSet rules = rules(split);
        return rules.get(index % rules.size());
    }

    public Matrix matrixAt(Split split, int index) {
        return Generator.matrix(
                seed, split, ruleAt(split, index), index / rules(split).size());
    }

    /** The split in order, generated as it is consumed. */
    public Stream<Matrix> matrices(Split split) {
        return IntStream.range(0, size(split)).mapToObj(index -> matrixAt(split, index));
    }
}
