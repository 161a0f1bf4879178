package org.ravenstream.puzzles.iraven;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;

/**
 * Some slots whose shapes follow rules of their own.
 *
 * @param leastSize the smallest size level that its shapes may have
 * @param colours the colour levels that they may have
 */
public record Component(List<Slot> slots, int leastSize, List<Integer> colours) {
    private static final List<Integer> ALL_COLOURS =
            IntStream.range(0, Shape.COLOURS).boxed().toList();

    static final Component OUTER = new Component(List.of(new Slot(0.5, 0.5, 1)), 3, List.of(0));

    static Component single(double row, double column, double side) {
        return new Component(List.of(new Slot(row, column, side)), 0, ALL_COLOURS);
    }

    static Component grid(double side, int leastSize, Double... centres) {
        return new Component(
                Stream.of(centres)
                        .flatMap(row -> Stream.of(centres).map(column -> new Slot(row, column, side)))
                        .toList(),
                leastSize,
                ALL_COLOURS);
    }

    /** With only some of its colours. An outer shape has no choice, and stays white. */
    Component withColours(IntPredicate isAllowed) {
        return colours.size() == 1
                ? this
                : new Component(
                        slots,
                        leastSize,
                        colours.stream().filter(isAllowed::test).toList());
    }

    /** The values that an attribute may take here. */
    List<Integer> values(Trait trait) {
        IntStream values = switch (trait) {
            case NUMBER -> IntStream.rangeClosed(1, slots.size());
            case TYPE -> IntStream.rangeClosed(1, Shape.TYPES);
            case SIZE -> IntStream.range(leastSize, Shape.SIZES);
            case COLOUR -> colours.stream().mapToInt(Integer::intValue);
            case LAYOUT, POSITION -> throw new IllegalArgumentException(trait + " is not a number");
        };
        return values.boxed().toList();
    }

    /** So many different slots, in random order. */
    List<Integer> anySlots(int count, RandomGenerator random) {
        return Ints.asList(Seeds.permutation(slots.size(), random)).subList(0, count);
    }
}
