package org.ravenstream.puzzles.generator;

import static com.google.common.base.Preconditions.checkArgument;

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
 * @param testPerRule completion puzzles for each rule, trained or held out
 * @param supplied set if the training split is a user's own
 * @param rules those that it has at all, of which some may be held out; only the probe split has the others
 * @param oneObject whether every panel has one object, which leaves 21 rules
 */
public record MatrixSpec(
        long seed,
        int perRule,
        RuleSet heldOut,
        int testPerRule,
        Optional<Supplied> supplied,
        RuleSet rules,
        boolean oneObject)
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
        if (oneObject) {
            rules = rules.and(Generator.FOR_ONE_OBJECT);
        }
        if (rules.isEmpty()) {
            throw new InvalidInputException("the dataset has no rule; give --rules some"
                    + (oneObject ? " that one object can follow: 0-6, 10-16 or 20-26" : ""));
        }
        heldOut = heldOut.and(rules);
        if (heldOut.equals(rules)) {
            throw new InvalidInputException(
                    "all " + rules.size() + " rules are held out; leave at least one to train on");
        }
    }

    /** A dataset of all rules that is wholly generated. */
    public MatrixSpec(long seed, int perRule, RuleSet heldOut, int testPerRule) {
        this(seed, perRule, heldOut, testPerRule, Optional.empty(), RuleSet.ALL, false);
    }

    @Override
    public Domain domain() {
        return Domain.MATRICES;
    }

    @Override
    public boolean isGenerated(Split split) {
        return split != Split.TRAIN || supplied.isEmpty();
    }

    public RuleSet trained() {
        return rules.and(heldOut.complement());
    }

    public void checkCanBeProbed() {
        if (oneObject) {
            throw new InvalidInputException(
                    "a probe tells all 40 rules apart, and one object follows only 21; leave the probe or data.objects=one out");
        }
    }

    public RuleSet rules(Split split) {
        return switch (split) {
            case TRAIN, CONTROL -> trained();
            case TEST, VALIDATION -> rules;
            case PROBE -> {
                checkCanBeProbed();
                yield RuleSet.ALL;
            }
        };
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
        RuleSet inTurn = rules(split);
        return inTurn.get(index % inTurn.size());
    }

    public Matrix matrixAt(Split split, int index) {
        Rule rule = ruleAt(split, index);
        int ofRule = index / rules(split).size();
        return oneObject
                ? Generator.matrixOfOneObject(seed, split, rule, ofRule)
                : Generator.matrix(seed, split, rule, ofRule);
    }

    /** The split in order, generated as it is consumed. */
    public Stream<Matrix> matrices(Split split) {
        return IntStream.range(0, size(split)).mapToObj(index -> matrixAt(split, index));
    }

    /** {@code perRule} matrices of each of the 40 rules in turn. On the trained rules these are the training split's. */
    public Stream<Matrix> byRule() {
        return IntStream.range(0, Rule.COUNT * perRule)
                .mapToObj(i -> Generator.matrix(seed, Split.TRAIN, new Rule(i / perRule), i % perRule));
    }
}
