package org.ravenstream.puzzles.iraven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.Split;

class IRavenTest {
    private static final int PUZZLES = 3000;

    private static final Map<Configuration, List<SymbolicPuzzle>> GENERATED = new EnumMap<>(Configuration.class);

    private static List<SymbolicPuzzle> puzzles(Configuration configuration) {
        return GENERATED.computeIfAbsent(configuration, IRavenTest::generate);
    }

    private static List<SymbolicPuzzle> generate(Configuration configuration) {
        IRavenSpec spec = new IRavenSpec(0, List.of(configuration), 10_000);
        return IntStream.range(0, PUZZLES)
                .mapToObj(index -> spec.puzzleAt(Split.TRAIN, index))
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Configuration.class)
    void aSymbolicSolverFindsTheTargetAndNoOtherCandidate(Configuration configuration) {
        for (SymbolicPuzzle puzzle : puzzles(configuration)) {
            assertThat(new SymbolicSolver(puzzle).solve()).as(puzzle::toString).containsExactly(puzzle.target());
            assertThat(puzzle.candidates()).doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @EnumSource(Configuration.class)
    void votingAmongTheCandidatesScoresChance(Configuration configuration) {
        List<SymbolicPuzzle> puzzles = puzzles(configuration);

        assertThat(puzzles.stream()
                        .mapToDouble(puzzle -> majorityScore(puzzle.candidates(), puzzle.target()))
                        .average()
                        .orElseThrow())
                .isCloseTo(0.125, within(0.01));
        assertThat(puzzles.stream()
                        .collect(Collectors.groupingBy(SymbolicPuzzle::target, Collectors.counting()))
                        .values())
                .hasSize(8)
                .allSatisfy(count -> assertThat(count).isBetween(300L, 450L));
    }

    @ParameterizedTest
    @EnumSource(Configuration.class)
    void votingDoesFindTheAnswerAmongCandidatesWithOneChange(Configuration configuration) {
        List<SymbolicPuzzle> puzzles = puzzles(configuration, Distractors.ONE_CHANGE, 200);

        assertThat(puzzles).allSatisfy(puzzle -> {
            assertThat(new SymbolicSolver(puzzle).solve()).containsExactly(puzzle.target());
            assertThat(puzzle.candidates()).doesNotHaveDuplicates();
        });
        assertThat(puzzles.stream()
                        .mapToDouble(puzzle -> majorityScore(puzzle.candidates(), puzzle.target()))
                        .average()
                        .orElseThrow())
                .isGreaterThan(0.6);
    }

    @ParameterizedTest
    @EnumSource(Configuration.class)
    void impartialCandidatesHaveOneAnswer(Configuration configuration) {
        assertThat(puzzles(configuration, Distractors.IMPARTIAL, 300)).allSatisfy(puzzle -> {
            assertThat(new SymbolicSolver(puzzle).solve()).containsExactly(puzzle.target());
            assertThat(puzzle.candidates()).doesNotHaveDuplicates();
        });
    }

    /** A bisection's wrong numbers are uniform, and right ones are not. */
    @ParameterizedTest
    @CsvSource({"IMPARTIAL, false", "BISECTED, true"})
    void theNumberOfShapesHintsAtTheAnswerUnlessTheCandidatesAreImpartial(Distractors distractors, boolean hints) {
        List<SymbolicPuzzle> puzzles = puzzles(Configuration.GRID_2X2, distractors, PUZZLES);
        double furthest = IntStream.rangeClosed(1, 4)
                .mapToDouble(count -> puzzles.stream()
                        .mapToDouble(puzzle ->
                                (puzzle.candidates().get(puzzle.target()).size() == count ? 1 : 0)
                                        - puzzle.candidates().stream()
                                                        .filter(panel -> panel.size() == count)
                                                        .count()
                                                / 8.0)
                        .average()
                        .orElseThrow())
                .map(Math::abs)
                .max()
                .orElseThrow();

        assertThat(furthest > 0.02)
                .as("right counts are %s off the candidates'", furthest)
                .isEqualTo(hints);
    }

    private static List<SymbolicPuzzle> puzzles(Configuration configuration, Distractors distractors, int count) {
        IRavenSpec spec = new IRavenSpec(0, List.of(configuration), 10_000, Unseen.NOTHING, distractors);
        return IntStream.range(0, count)
                .mapToObj(index -> spec.puzzleAt(Split.TRAIN, index))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "CENTER, 12",
        "GRID_2X2, 18",
        "GRID_3X3, 18",
        "LEFT_RIGHT, 24",
        "UP_DOWN, 24",
        "OUT_IN_CENTER, 20",
        "OUT_IN_GRID, 26"
    })
    void everyRuleThatFitsIsDrawnAndNoOther(Configuration configuration, int rules) {
        assertThat(puzzles(configuration).stream()
                        .flatMap(puzzle -> puzzle.rules().stream())
                        .distinct())
                .hasSize(rules);
    }

    @Test
    void shapesStayWithinTheirComponentsRanges() {
        assertThat(puzzles(Configuration.OUT_IN_GRID).stream()
                        .flatMap(puzzle -> puzzle.panels().stream())
                        .flatMap(List::stream)
                        .map(shape -> shape.component() == 0
                                ? "outer " + shape.size() + " colour " + shape.colour()
                                : "inner " + shape.size())
                        .distinct())
                .containsExactlyInAnyOrder(
                        "outer 3 colour 0",
                        "outer 4 colour 0",
                        "outer 5 colour 0",
                        "inner 2",
                        "inner 3",
                        "inner 4",
                        "inner 5");
    }

    @Test
    void aPuzzleDependsOnlyOnItsSeedSplitConfigurationAndPlace() {
        IRavenSpec all = new IRavenSpec(3, List.of(Configuration.values()), 11);
        SymbolicPuzzle puzzle = all.puzzleAt(Split.TEST, 7 + 2);

        assertThat(Split.OF_CHOICES).extracting(all::size).containsExactly(49, 14, 14);
        assertThat(puzzle)
                .isEqualTo(new IRavenSpec(3, List.of(Configuration.GRID_3X3), 500).puzzleAt(Split.TEST, 1))
                .isNotEqualTo(all.puzzleAt(Split.TRAIN, 9))
                .isNotEqualTo(new IRavenSpec(4, all.configurations(), 11).puzzleAt(Split.TEST, 9));
    }

    @ParameterizedTest
    @MethodSource("org.ravenstream.puzzles.iraven.RealPuzzles#all")
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+", disabledReason = "no reference data")
    void theSolverAnswersTheOriginalGeneratorsPuzzlesToo(RealPuzzles.Real real) {
        assertThat(new SymbolicSolver(real.symbolic()).solve()).containsExactly(real.listedTarget());
    }

    @ParameterizedTest
    @MethodSource("org.ravenstream.puzzles.iraven.RealPuzzles#all")
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+", disabledReason = "no reference data")
    void aRealFileHasItsListedTargetAndPixelsAndOurNamesForItsRules(RealPuzzles.Real real) {
        byte[] pixels = real.file().puzzle().pictures().pixels();

        assertThat(real.file().puzzle().target()).isEqualTo(real.listedTarget());
        assertThat(IntStream.range(0, pixels.length)
                        .mapToLong(i -> Byte.toUnsignedInt(pixels[i]))
                        .sum())
                .isEqualTo(real.listedSum());
        assertThat(real.file().rules())
                .isEqualTo(real.symbolic().rules().stream()
                        .map(ComponentRule::label)
                        .distinct()
                        .toList());
    }

    /** The chance of being right when picking among the candidates that agree most with the others. */
    private static double majorityScore(List<List<Shape>> candidates, int target) {
        List<int[]> traits = candidates.stream().map(IRavenTest::traitsOf).toList();
        List<Integer> votes =
                traits.stream().map(own -> agreements(own, traits)).toList();
        return votes.get(target).equals(Collections.max(votes))
                ? 1.0 / Collections.frequency(votes, votes.get(target))
                : 0;
    }

    private static int agreements(int[] own, List<int[]> all) {
        int count = 0;
        for (int[] other : all) {
            for (int i = 0; i < own.length; i++) {
                count += own[i] == other[i] ? 1 : 0;
            }
        }
        return count;
    }

    /** For each of two components, its number of shapes, and as bit sets their slots, types, sizes and colours. */
    private static int[] traitsOf(List<Shape> panel) {
        int[] traits = new int[2 * 5];
        for (Shape shape : panel) {
            int next = 5 * shape.component();
            traits[next++]++;
            for (Trait trait : List.of(Trait.POSITION, Trait.TYPE, Trait.SIZE, Trait.COLOUR)) {
                traits[next++] |= 1 << shape.get(trait);
            }
        }
        return traits;
    }
}
