package org.ravenstream.puzzles.iraven;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the candidates that keep a puzzle's rules. It is told which rules there are, as RAVEN's own solver is, but not
 * their steps and signs. It shares no code with the generator.
 */
record SymbolicSolver(SymbolicPuzzle puzzle) {
    List<Integer> solve() {
        return IntStream.range(0, 8)
                .filter(candidate -> puzzle.rules().stream().allMatch(rule -> holds(rule, candidate)))
                .boxed()
                .toList();
    }

    private boolean holds(ComponentRule rule, int candidate) {
        List<List<Shape>> nine = IntStream.range(0, 9)
                .mapToObj(panel -> puzzle.panels().get(panel < 8 ? panel : 8 + candidate).stream()
                        .filter(shape -> shape.component() == rule.component())
                        .toList())
                .toList();
        if (rule.trait() == Trait.LAYOUT || rule.trait() == Trait.POSITION) {
            int slots = puzzle.configuration()
                    .components()
                    .get(rule.component())
                    .slots()
                    .size();
            return holdsOnSets(
                    rule.law(),
                    nine.stream()
                            .map(panel -> panel.stream().map(Shape::slot).collect(Collectors.toSet()))
                            .toList(),
                    slots);
        }
        if (rule.trait() == Trait.NUMBER) {
            return holdsOnNumbers(rule.law(), nine.stream().map(List::size).toList());
        }
        List<List<Integer>> values = nine.stream()
                .map(panel -> panel.stream()
                        .map(shape -> shape.get(rule.trait()))
                        .sorted()
                        .toList())
                .toList();
        boolean rebuilt = puzzle.rules().stream()
                .anyMatch(other -> other.component() == rule.component()
                        && (other.trait() == Trait.NUMBER
                                || (other.trait() == Trait.POSITION && other.law() == Law.ARITHMETIC)));
        if (rule.law() == Law.CONSTANT && !rebuilt) {
            return holdsInEachRow(values, (a, b, c) -> a.equals(b) && b.equals(c));
        }
        List<Set<Integer>> distinct = values.stream().map(Set::copyOf).toList();
        boolean isNoise = rule.law() == Law.CONSTANT
                && IntStream.range(0, 8)
                        .anyMatch(panel -> distinct.get(panel).size() > 1
                                || !distinct.get(panel).equals(distinct.get(panel / 3 * 3)));
        return isNoise
                || (distinct.stream().allMatch(panel -> panel.size() == 1)
                        && holdsOnNumbers(
                                rule.law(),
                                values.stream()
                                        .map(panel -> panel.get(0) + (rule.trait() == Trait.SIZE ? 1 : 0))
                                        .toList()));
    }

    private static boolean holdsOnNumbers(Law law, List<Integer> nine) {
        return switch (law) {
            case CONSTANT -> holdsInEachRow(nine, (a, b, c) -> a.equals(b) && b.equals(c));
            case PROGRESSION ->
                IntStream.of(-2, -1, 1, 2)
                        .anyMatch(step -> holdsInEachRow(nine, (a, b, c) -> b - a == step && c - b == step));
            case ARITHMETIC ->
                IntStream.of(-1, 1).anyMatch(sign -> holdsInEachRow(nine, (a, b, c) -> c == a + sign * b));
            case DISTRIBUTE_THREE -> isLatinSquare(nine);
        };
    }

    private static boolean holdsOnSets(Law law, List<Set<Integer>> nine, int slots) {
        BiFunction<Set<Integer>, Integer, Set<Integer>> shift = (set, step) ->
                set.stream().map(slot -> Math.floorMod(slot + step, slots)).collect(Collectors.toSet());
        return switch (law) {
            case CONSTANT -> holdsInEachRow(nine, (a, b, c) -> a.equals(b) && b.equals(c));
            case PROGRESSION ->
                IntStream.of(-2, -1, 1, 2)
                        .anyMatch(step -> holdsInEachRow(
                                nine, (a, b, c) -> b.equals(shift.apply(a, step)) && c.equals(shift.apply(b, step))));
            case ARITHMETIC ->
                holdsInEachRow(nine, (a, b, c) -> c.equals(Sets.union(a, b)))
                        || holdsInEachRow(nine, (a, b, c) -> c.equals(Sets.difference(a, b)));
            case DISTRIBUTE_THREE -> isLatinSquare(nine);
        };
    }

    private static <T> boolean isLatinSquare(List<T> nine) {
        return Set.copyOf(nine).size() == 3
                && IntStream.range(0, 3)
                        .allMatch(line ->
                                Set.copyOf(nine.subList(3 * line, 3 * line + 3)).size() == 3
                                        && Stream.of(nine.get(line), nine.get(line + 3), nine.get(line + 6))
                                                        .distinct()
                                                        .count()
                                                == 3);
    }

    private interface Row<T> {
        boolean holds(T a, T b, T c);
    }

    private static <T> boolean holdsInEachRow(List<T> nine, Row<T> row) {
        return Lists.partition(nine, 3).stream().allMatch(three -> row.holds(three.get(0), three.get(1), three.get(2)));
    }
}
