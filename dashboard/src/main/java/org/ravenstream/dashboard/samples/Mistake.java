package org.ravenstream.dashboard.samples;

import static java.util.stream.Collectors.joining;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;
import org.ravenstream.puzzles.rules.Attribute;
import org.ravenstream.puzzles.rules.Rule;

/** Says why a completion is wrong. A rule and two panels leave the third no choice in the rule's attribute. */
public final class Mistake {
    private Mistake() {}

    public static String explain(Matrix answered, Sample.Puzzle puzzle) {
        Rule rule = puzzle.rule();
        Attribute attribute = rule.attribute();
        String due = describe(attribute, puzzle.truth(), Matrix.LAST_PANEL);
        String given = describe(attribute, answered, Matrix.LAST_PANEL);
        boolean isWellFormed =
                IntStream.range(0, Matrix.SLOTS).allMatch(slot -> answered.isWellFormed(Matrix.LAST_PANEL, slot));
        return "The rule is " + rule.label() + ". In the last row, " + subject(attribute) + " "
                + describe(attribute, answered, Matrix.LAST_PANEL - 2) + " and then "
                + describe(attribute, answered, Matrix.LAST_PANEL - 1) + ", so " + due + " was due. "
                + (due.equals(given)
                        ? "The answer has that, but the puzzle's own rows do not follow the rule."
                        : "The answer has " + given + ".")
                + (isWellFormed ? "" : " It also has a malformed object.");
    }

    private static String subject(Attribute attribute) {
        return switch (attribute) {
            case SHAPE, SIZE, COLOUR -> "the " + attribute.label() + "s are";
            case NUMBER -> "the numbers of objects are";
            case POSITION -> "the occupied slots are";
        };
    }

    private static String describe(Attribute attribute, Matrix matrix, int panel) {
        PanelSets sets = PanelSets.of(matrix, panel);
        return switch (attribute) {
            case SHAPE -> members(sets.values(Channel.SHAPE));
            case SIZE -> members(sets.values(Channel.SIZE));
            case COLOUR -> members(sets.values(Channel.COLOUR));
            case NUMBER -> String.valueOf(sets.objectCount());
            case POSITION -> members(sets.slots());
        };
    }

    private static String members(int set) {
        String list = BitSet.valueOf(new long[] {set}).stream()
                .mapToObj(
                        value -> 1 << value == PanelSets.OUT_OF_RANGE ? "a value out of range" : String.valueOf(value))
                .collect(joining(", "));
        return set == 0 ? "no object" : Integer.bitCount(set) == 1 ? list : "{" + list + "}";
    }
}
