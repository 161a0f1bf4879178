package org.ravenstream.puzzles.iraven;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;

/** Draws the nine values, row by row, that a rule gives a trait. A rule that does not fit the range gives nothing. */
record Sequences(Component component, RandomGenerator random) {
    private static final List<Integer> STEPS = List.of(-2, -1, 1, 2);

    /** The levels of a trait, or the numbers of shapes. */
    Optional<List<Integer>> levels(Trait trait, Law law) {
        List<Integer> range = component.values(trait);
        return switch (law) {
            case CONSTANT -> Optional.of(rows(() -> Collections.nCopies(3, any(range))));
            case PROGRESSION -> progression(range, any(STEPS));
            case ARITHMETIC -> arithmetic(range, trait == Trait.SIZE ? 1 : 0, random.nextBoolean() ? 1 : -1);
            case DISTRIBUTE_THREE ->
                range.size() < 3 ? Optional.empty() : Optional.of(distribute(() -> any(range), value -> value));
        };
    }

    /** Each panel's occupied slots, in the order of the shapes that move through them. */
    Optional<List<List<Integer>>> slots(Trait trait, Law law) {
        if (trait == Trait.NUMBER) {
            return levels(trait, law)
                    .map(counts -> counts.stream().map(this::anySlots).toList());
        }
        if (law != Law.CONSTANT && slotCount() == 1) {
            return Optional.empty();
        }
        return switch (law) {
            case CONSTANT -> Optional.of(rows(() -> Collections.nCopies(3, anySlots(1, slotCount()))));
            case PROGRESSION -> shifts(any(STEPS));
            case ARITHMETIC -> Optional.of(random.nextBoolean() ? rows(this::union) : rows(this::difference));
            case DISTRIBUTE_THREE -> {
                int count = random.nextInt(1, slotCount());
                yield Optional.of(distribute(() -> anySlots(count), Set::copyOf));
            }
        };
    }

    private Optional<List<Integer>> progression(List<Integer> range, int step) {
        List<Integer> starts = range.stream()
                .filter(first -> range.contains(first + step) && range.contains(first + 2 * step))
                .toList();
        return starts.isEmpty()
                ? Optional.empty()
                : Optional.of(rows(() -> {
                    int first = any(starts);
                    return List.of(first, first + step, first + 2 * step);
                }));
    }

    /** A level stands for itself plus {@code offset}. */
    private Optional<List<Integer>> arithmetic(List<Integer> range, int offset, int sign) {
        IntBinaryOperator third = (first, second) -> first + sign * (second + offset);
        IntFunction<List<Integer>> seconds = first -> range.stream()
                .filter(second -> range.contains(third.applyAsInt(first, second)))
                .toList();
        List<Integer> starts =
                range.stream().filter(first -> !seconds.apply(first).isEmpty()).toList();
        if (starts.isEmpty() || range.size() == 1) {
            return Optional.empty();
        }
        Supplier<List<Integer>> row = () -> {
            int first = any(starts);
            int second = any(seconds.apply(first));
            return List.of(first, second, third.applyAsInt(first, second));
        };
        // Two rows that add nothing would not show the sign.
        return Optional.of(until(() -> rows(row), nine -> nine.get(1) + nine.get(4) + offset > 0));
    }

    private Optional<List<List<Integer>>> shifts(int step) {
        int most = slotCount() - 2 * Math.abs(step);
        return most < 1
                ? Optional.empty()
                : Optional.of(rows(() -> Stream.iterate(
                                anySlots(1, most),
                                slots -> slots.stream()
                                        .map(slot -> Math.floorMod(slot + step, slotCount()))
                                        .toList())
                        .limit(3)
                        .toList()));
    }

    private List<List<Integer>> union() {
        List<Integer> first = anySlots(1, slotCount() - 1);
        List<Integer> second = until(() -> anySlots(1, slotCount()), slots -> !first.containsAll(slots));
        return List.of(
                first,
                second,
                Stream.concat(first.stream(), second.stream()).distinct().toList());
    }

    private List<List<Integer>> difference() {
        List<Integer> first = anySlots((slotCount() + 1) / 2, slotCount() - 1);
        List<Integer> second = until(() -> anySlots(1, slotCount()), slots -> !slots.containsAll(first));
        return List.of(
                first,
                second,
                first.stream().filter(slot -> !second.contains(slot)).toList());
    }

    /** Three values that differ in their identity, and then their two cyclic shifts in random order. */
    private <T> List<T> distribute(Supplier<T> value, Function<T, ?> identity) {
        List<T> three = until(
                () -> List.of(value.get(), value.get(), value.get()),
                values -> values.stream().map(identity).distinct().count() == 3);
        int shift = random.nextInt(1, 3);
        return IntStream.range(0, 9)
                .mapToObj(panel -> three.get((panel + panel / 3 * shift) % 3))
                .toList();
    }

    private static <T> List<T> rows(Supplier<List<T>> row) {
        return Stream.of(row.get(), row.get(), row.get()).flatMap(List::stream).toList();
    }

    static <T> T until(Supplier<T> draw, Predicate<T> isWanted) {
        return Stream.generate(draw).filter(isWanted).findFirst().orElseThrow();
    }

    private List<Integer> anySlots(int least, int most) {
        return anySlots(random.nextInt(least, most + 1));
    }

    private List<Integer> anySlots(int count) {
        return component.anySlots(count, random);
    }

    private int slotCount() {
        return component.slots().size();
    }

    private int any(List<Integer> values) {
        return Seeds.anyOf(values, random);
    }
}
