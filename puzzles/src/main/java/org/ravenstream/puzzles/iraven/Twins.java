package org.ravenstream.puzzles.iraven;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;

/**
 * A puzzle and its twin, which has the same rules and other values. The candidates take each of three traits from one or
 * the other. Both are drawn alike, and given the rules the traits are independent, so each candidate is as likely as
 * any other to be the answer of such a puzzle.
 */
record Twins(List<ComponentMatrix> own, List<ComponentMatrix> twin, Set<Twins.Swap> swaps) {
    private static final int SWAPS = 3;

    /** The layout stands for number and position together. */
    record Swap(int part, Trait trait) {}

    /** Takes only the rules from these parts. Empty if they govern too few traits. */
    static Optional<Twins> like(List<ComponentMatrix> parts, RandomGenerator random) {
        List<Swap> possible = IntStream.range(0, parts.size())
                .boxed()
                .flatMap(part -> parts.get(part).alterable().stream()
                        .map(trait -> new Swap(part, Trait.OF_SHAPES.contains(trait) ? trait : Trait.LAYOUT)))
                .distinct()
                .toList();
        if (possible.size() < SWAPS) {
            return Optional.empty();
        }
        Set<Swap> swaps = Sets.newLinkedHashSet(IntStream.of(Seeds.permutation(possible.size(), random))
                .limit(SWAPS)
                .mapToObj(possible::get)
                .toList());
        // Keeping one while the other is drawn again would make rare values likelier to be wrong.
        return Optional.of(Sequences.until(
                () -> new Twins(redrawn(parts, random), redrawn(parts, random), swaps),
                twins -> swaps.stream().allMatch(twins::differIn)));
    }

    /** Eight different panels, the right one first. */
    List<List<Shape>> candidates() {
        return Sets.powerSet(swaps).stream()
                .map(swapped -> IRaven.join(IntStream.range(0, own.size())
                        .mapToObj(part -> shapes(part, swapped))
                        .toList()))
                .toList();
    }

    private List<Shape> shapes(int part, Set<Swap> swapped) {
        Function<Trait, List<Integer>> values = trait ->
                (swapped.contains(new Swap(part, trait)) ? twin : own).get(part).lastValues(trait);
        List<Shape> shapes = own.get(part).lastShapes();
        for (Trait trait : Trait.OF_SHAPES) {
            shapes = Shape.withEach(shapes, trait, values.apply(trait));
        }
        return Shape.withEach(shapes, Trait.POSITION, values.apply(Trait.LAYOUT));
    }

    private boolean differIn(Swap swap) {
        ComponentMatrix one = own.get(swap.part());
        ComponentMatrix other = twin.get(swap.part());
        List<Integer> ours = one.lastValues(swap.trait());
        List<Integer> theirs = other.lastValues(swap.trait());
        if (swap.trait() == Trait.LAYOUT) {
            return one.rules().get(0).trait() == Trait.NUMBER
                    ? ours.size() != theirs.size()
                    : !Set.copyOf(ours).equals(Set.copyOf(theirs));
        }
        return Stream.of(one, other)
                .map(layout -> layout.answer().size())
                .noneMatch(count -> HashMultiset.create(ours.subList(0, count))
                        .equals(HashMultiset.create(theirs.subList(0, count))));
    }

    private static List<ComponentMatrix> redrawn(List<ComponentMatrix> parts, RandomGenerator random) {
        return List.copyOf(Lists.transform(parts, part -> part.redrawn(random)));
    }
}
