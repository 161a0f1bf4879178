package org.ravenstream.models.masked;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;

class DraftTest {
    private static final Tokeniser SETS = new SetTokeniser();
    private static final List<Row> BLANK = Collections.nCopies(3, Row.blank(12));
    private static final List<Integer> SHAPE = List.of(3, Tokeniser.STRANDS * SETS.termsPerStrand());
    private static final Logits FLAT = new Logits(Array.zeros(SHAPE), 0, 1);

    @ParameterizedTest
    @CsvSource({"READING, 5, 4", "PANELS, 5, 7", "ROWS, 5, 11", "RANDOM, 5, 35", "PANELS, 13, 15", "ROWS, 13, 23"})
    void anOrderReachesAllOfABlockAndNoFurther(Revealing order, int count, int furthest) {
        assertThat(IntStream.range(0, 60)
                        .mapToObj(seed -> {
                            Draft draft = new Draft(SETS, BLANK, order, Seeds.random(seed));
                            draft.reveal(FLAT, count, false);
                            return shown(draft);
                        })
                        .toList())
                .allMatch(places -> places.size() == count && Collections.max(places) <= furthest)
                .anyMatch(places -> places.contains(furthest));
    }

    @Test
    void aConfidentPickTakesTheSurestTokenOfTheBlock() {
        // In every row, the second panel's size is almost surely 3.
        int term = 2 * SETS.termsPerStrand() + SetQuestion.TERMS + 3;
        Logits logits = new Logits(Array.tabulate(SHAPE, i -> i % SHAPE.get(1) == term ? 30 : 0), 0, 1);
        Draft byRows = new Draft(SETS, BLANK, Revealing.ROWS, Seeds.random(0));
        Draft byPanels = new Draft(SETS, BLANK, Revealing.PANELS, Seeds.random(0));

        byRows.reveal(logits, 1, true);
        byPanels.reveal(logits, 1, true);

        assertThat(shown(byRows)).containsExactly(6);
        assertThat(byRows.scene().rows().get(0).get(6)).isEqualTo(1 << 3);
        assertThat(shown(byPanels)).singleElement().matches(place -> place < 4);
    }

    @Test
    void remaskingHidesOnlyWhatWasDrawn() {
        List<Row> puzzle = Row.hide(SETS.rows(MatrixSpec.DEFAULT.matrixAt(Split.TEST, 0)), new int[] {32, 33, 34, 35});
        Draft draft = new Draft(SETS, puzzle, Revealing.ROWS, Seeds.random(0));
        draft.reveal(FLAT, 4, false);

        IntStream.range(0, 3).forEach(row -> draft.remask(row, 0.5));

        assertThat(shown(draft))
                .hasSize(34)
                .containsAll(IntStream.range(0, 32).boxed().toList());
        assertThat(draft.hasHidden()).isTrue();
    }

    private static List<Integer> shown(Draft draft) {
        List<Row> rows = draft.scene().rows();
        return IntStream.range(0, 36)
                .filter(place -> !rows.get(place / 12).hides(place % 12))
                .boxed()
                .toList();
    }
}
