package org.ravenstream.puzzles.generator;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;
import org.ravenstream.puzzles.rules.Attribute;
import org.ravenstream.puzzles.rules.Relation;
import org.ravenstream.puzzles.rules.Relations;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;

/** Draws matrices whose rows follow exactly one rule. Every other attribute is a decoy. */
public final class Generator {
    /** Part of every dataset's id. Raise it whenever the same seed would give other matrices. */
    public static final int VERSION = 1;

    /** The rules that panels of one object can follow: all but logic, number and position. */
    public static final RuleSet FOR_ONE_OBJECT = RuleSet.of(Rule.ALL.stream()
            .filter(rule -> !rule.relation().isLogic() && rule.attribute() != Attribute.NUMBER)
            .toList());

    private static final Triple ANY_COUNTS = new Triple(Matrix.SLOTS, Matrix.SLOTS, Matrix.SLOTS);
    private static final Triple ONE_EACH = new Triple(1, 1, 1);
    private static final int CENTRE = 1 << (Matrix.SLOTS / 2);
    private static final int LARGEST_DECOY_COUNT = 8;

    /** The pairs of counts that begin a number rule, by the least that each may be. */
    private static final List<List<List<Triple>>> COUNT_STARTS = IntStream.rangeClosed(0, Matrix.SLOTS)
            .mapToObj(first -> IntStream.rangeClosed(0, Matrix.SLOTS)
                    .mapToObj(second -> countStarts(first, second))
                    .toList())
            .toList();

    private Generator() {}

    /** A pure function of its arguments, so a smaller dataset is a prefix of a larger one. */
    public static Matrix matrix(long seed, Split split, Rule rule, int index) {
        return matrix(Generator::row, seed, split, rule, index);
    }

    /** The same, with one object in the centre of each panel. */
    public static Matrix matrixOfOneObject(long seed, Split split, Rule rule, int index) {
        checkArgument(FOR_ONE_OBJECT.contains(rule), "one object cannot follow %s", rule);
        return matrix(Generator::rowOfOneObject, seed, split, rule, index);
    }

    private static Matrix matrix(
            BiFunction<Rule, RandomGenerator, List<PanelSets>> rows, long seed, Split split, Rule rule, int index) {
        RandomGenerator random = Seeds.random(seed, split.number(), rule.id(), index);
        List<PanelSets> panels = new ArrayList<>(Matrix.PANELS);
        for (int row = 0; row < Matrix.ROWS; row++) {
            panels.addAll(rows.apply(rule, random));
        }
        return PanelSets.arrange(panels, random);
    }

    private static List<PanelSets> rowOfOneObject(Rule rule, RandomGenerator random) {
        List<Triple> values = new ArrayList<>();
        for (Channel channel : Channel.ALL) {
            values.add(
                    Attribute.of(channel) == rule.attribute()
                            ? Triples.values(channel, rule.relation(), random)
                            : Triples.valueDecoy(channel, ONE_EACH, random));
        }
        return panels(new Triple(CENTRE, CENTRE, CENTRE), values);
    }

    private static List<PanelSets> row(Rule rule, RandomGenerator random) {
        Relation relation = rule.relation();
        return switch (rule.attribute()) {
            case SHAPE -> valueRow(Channel.SHAPE, relation, random);
            case SIZE -> valueRow(Channel.SIZE, relation, random);
            case COLOUR -> valueRow(Channel.COLOUR, relation, random);
            case NUMBER -> layoutRow(Triples.positionDecoy(Triples.counts(relation, random), random), random);
            case POSITION -> layoutRow(Triples.positions(relation, random), random);
        };
    }

    private static List<PanelSets> layoutRow(Triple slots, RandomGenerator random) {
        List<Triple> values = new ArrayList<>();
        for (Channel channel : Channel.ALL) {
            values.add(Triples.valueDecoy(channel, slots.sizes(), random));
        }
        return panels(slots, values);
    }

    private static List<PanelSets> valueRow(Channel ruled, Relation relation, RandomGenerator random) {
        Triple ruledSets = Triples.values(ruled, relation, random);
        while (true) {
            List<Triple> values = new ArrayList<>();
            Triple fewestObjects = ruledSets.sizes();
            for (Channel channel : Channel.ALL) {
                Triple sets = channel == ruled ? ruledSets : Triples.valueDecoy(channel, ANY_COUNTS, random);
                values.add(sets);
                fewestObjects = fewestObjects.max(sets.sizes());
            }
            Optional<Triple> counts = countDecoy(fewestObjects, random);
            if (counts.isPresent()) {
                return panels(Triples.positionDecoy(counts.get(), random), values);
            }
        }
    }

    /** Counts of at least {@code fewest} that begin a number rule and break it, if the drawn start allows any. */
    private static Optional<Triple> countDecoy(Triple fewest, RandomGenerator random) {
        List<Triple> starts = COUNT_STARTS.get(fewest.first()).get(fewest.second());
        if (starts.isEmpty()) {
            return Optional.empty();
        }
        Triple start = Seeds.anyOf(starts, random);
        List<Triple> broken = new ArrayList<>();
        for (int third = fewest.third(); third <= LARGEST_DECOY_COUNT; third++) {
            if (Relations.ofCounts(start.first(), start.second(), third).isEmpty()) {
                broken.add(start.withThird(third));
            }
        }
        return broken.isEmpty() ? Optional.empty() : Optional.of(Seeds.anyOf(broken, random));
    }

    private static List<Triple> countStarts(int fewestFirst, int fewestSecond) {
        List<Triple> starts = new ArrayList<>();
        for (int first = fewestFirst; first <= Matrix.SLOTS; first++) {
            for (int second = fewestSecond; second <= Matrix.SLOTS; second++) {
                if (Relations.isOpen(first, second)) {
                    starts.add(new Triple(first, second, 0));
                }
            }
        }
        return starts;
    }

    private static List<PanelSets> panels(Triple slots, List<Triple> values) {
        List<PanelSets> panels = new ArrayList<>(3);
        for (int p = 0; p < 3; p++) {
            panels.add(new PanelSets(
                    slots.get(p),
                    values.get(0).get(p),
                    values.get(1).get(p),
                    values.get(2).get(p)));
        }
        return panels;
    }
}
