package org.ravenstream.puzzles.iraven;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.Split;

class UnseenTest {
    @ParameterizedTest
    @EnumSource(value = Unseen.class, mode = EnumSource.Mode.MATCH_NONE, names = "NOTHING|.*_COLOURS")
    void anUnseenRuleIsInEveryTestPuzzleAndInNoOther(Unseen unseen) {
        assertThat(puzzles(unseen, Split.TEST)).allMatch(puzzle -> has(puzzle, unseen.label()));
        assertThat(Stream.concat(puzzles(unseen, Split.TRAIN), puzzles(unseen, Split.VALIDATION)))
                .noneMatch(puzzle -> has(puzzle, unseen.label()));
    }

    @ParameterizedTest
    @CsvSource({
        "ODD_COLOURS, TRAIN, 02468",
        "ODD_COLOURS, VALIDATION, 02468",
        "ODD_COLOURS, TEST, 1357",
        "DARK_COLOURS, TRAIN, 01234",
        "DARK_COLOURS, VALIDATION, 01234",
        "DARK_COLOURS, TEST, 56789"
    })
    void eachSplitHasItsOwnColoursAndTheSameRulesOnThem(Unseen unseen, Split split, String colours) {
        assertThat(puzzles(unseen, split)
                        .flatMap(puzzle -> puzzle.panels().stream()
                                .flatMap(List::stream)
                                .filter(shape -> !puzzle.configuration()
                                        .components()
                                        .get(shape.component())
                                        .equals(Component.OUTER)))
                        .map(Shape::colour)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        colours.chars().mapToObj(Character::getNumericValue).toList());
        assertThat(puzzles(unseen, split)
                        .flatMap(puzzle -> puzzle.rules().stream())
                        .filter(rule -> rule.trait() == Trait.COLOUR)
                        .map(ComponentRule::law)
                        .distinct())
                .containsExactlyInAnyOrder(Law.CONSTANT, Law.PROGRESSION, Law.DISTRIBUTE_THREE);
    }

    @ParameterizedTest
    @EnumSource(value = Unseen.class, mode = EnumSource.Mode.MATCH_ALL, names = ".*COLOUR.*")
    void aTestPuzzleCannotBeAnsweredWithoutWhatIsUnseen(Unseen unseen) {
        assertThat(puzzles(unseen, Split.TEST))
                .allMatch(puzzle -> puzzle.candidates().stream()
                                .map(panel -> panel.stream()
                                        .map(shape -> List.of(shape.component(), shape.colour()))
                                        .distinct()
                                        .toList())
                                .distinct()
                                .count()
                        > 1);
    }

    @ParameterizedTest
    @EnumSource(Unseen.class)
    void everyPuzzleStillHasOneAnswer(Unseen unseen) {
        assertThat(Stream.concat(puzzles(unseen, Split.TRAIN), puzzles(unseen, Split.TEST)))
                .allSatisfy(
                        puzzle -> assertThat(new SymbolicSolver(puzzle).solve()).containsExactly(puzzle.target()));
    }

    private static Stream<SymbolicPuzzle> puzzles(Unseen unseen, Split split) {
        IRavenSpec spec = new IRavenSpec(0, List.of(Configuration.values()), 1000, unseen, Distractors.BISECTED);
        return IntStream.range(0, 70).mapToObj(index -> spec.puzzleAt(split, index));
    }

    private static boolean has(SymbolicPuzzle puzzle, String rule) {
        return puzzle.rules().stream()
                .anyMatch(own -> own.label().replace(' ', '-').equals(rule));
    }
}
