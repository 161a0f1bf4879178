package org.ravenstream.puzzles.generator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Relation;
import org.ravenstream.puzzles.rules.Relations;

/** Uniform draws of the triples that follow a rule, and of decoys that only begin to. */
final class Triples {
    private static final int SLOTS = Matrix.SLOTS;
    private static final Map<Channel, Map<Relation, List<Triple>>> SCALARS =
            Channel.ALL.stream().collect(Collectors.toUnmodifiableMap(Function.identity(), Triples::scalarTriples));
    private static final Map<Relation, List<Triple>> COUNTS = byRelation(
            cube(1, SLOTS + 1), counts -> Relations.ofCounts(counts.first(), counts.second(), counts.third()));
    private static final PositionStarts POSITION_STARTS = new PositionStarts();

    private Triples() {}

    static Triple values(Channel channel, Relation relation, RandomGenerator random) {
        if (relation.isLogic()) {
            return logic(relation, channel.valueCount(), sets -> relationOf(channel, sets), random);
        }
        return Seeds.anyOf(requireNonNull(requireNonNull(SCALARS.get(channel)).get(relation)), random);
    }

    static Triple counts(Relation relation, RandomGenerator random) {
        return Seeds.anyOf(requireNonNull(COUNTS.get(relation)), random);
    }

    static Triple positions(Relation relation, RandomGenerator random) {
        return logic(relation, SLOTS, Triples::relationOfPositions, random);
    }

    /** Value sets no larger than {@code limit}, whose first two begin some rule that the third breaks. */
    static Triple valueDecoy(Channel channel, Triple limit, RandomGenerator random) {
        Triple sets;
        do {
            sets = values(channel, Seeds.anyOf(Relation.ALL, random), random);
        } while (!sets.sizes().isAtMost(limit));
        int size = Integer.bitCount(sets.third());
        do {
            sets = sets.withThird(subset(channel.valueCount(), size, random));
        } while (relationOf(channel, sets).isPresent());
        return sets;
    }

    /** Slot sets of the given sizes, whose first two begin some position rule that the third breaks. */
    static Triple positionDecoy(Triple counts, RandomGenerator random) {
        Triple sets = POSITION_STARTS.draw(counts, random);
        do {
            sets = sets.withThird(subset(SLOTS, counts.third(), random));
        } while (relationOfPositions(sets).isPresent());
        return sets;
    }

    /** Logic triples are too many to list, but so dense among pairs of sets that rejection is quick. */
    private static Triple logic(
            Relation relation, int universe, Function<Triple, Optional<Relation>> judge, RandomGenerator random) {
        while (true) {
            int a = random.nextInt(1 << universe);
            int b = random.nextInt(1 << universe);
            Triple sets = new Triple(a, b, relation.combine(a, b));
            if (judge.apply(sets).orElse(null) == relation) {
                return sets;
            }
        }
    }

    private static int subset(int universe, int size, RandomGenerator random) {
        int set = 0;
        while (Integer.bitCount(set) < size) {
            set |= 1 << random.nextInt(universe);
        }
        return set;
    }

    private static Optional<Relation> relationOf(Channel channel, Triple sets) {
        return Relations.ofValues(channel, sets.first(), sets.second(), sets.third());
    }

    private static Optional<Relation> relationOfPositions(Triple sets) {
        return Relations.ofPositions(sets.first(), sets.second(), sets.third());
    }

    private static Map<Relation, List<Triple>> scalarTriples(Channel channel) {
        Stream<Triple> singletons = cube(0, channel.valueCount())
                .map(values -> new Triple(1 << values.first(), 1 << values.second(), 1 << values.third()));
        return byRelation(singletons, sets -> relationOf(channel, sets));
    }

    private static Map<Relation, List<Triple>> byRelation(
            Stream<Triple> triples, Function<Triple, Optional<Relation>> judge) {
        Map<Relation, List<Triple>> groups = new EnumMap<>(Relation.class);
        triples.forEach(triple -> judge.apply(triple)
                .ifPresent(relation -> groups.computeIfAbsent(relation, unused -> new ArrayList<>())
                        .add(triple)));
        return groups;
    }

    private static Stream<Triple> cube(int from, int to) {
        int n = to - from;
        return IntStream.range(0, n * n * n)
                .mapToObj(i -> new Triple(from + i / (n * n), from + i / n % n, from + i % n));
    }
}
