package org.ravenstream.puzzles.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.generator.Generator;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

class CheckerTest {
    @ParameterizedTest
    @CsvSource({
        "SHAPE, 6 2 4 4 2 19 19 12012 12012 12012",
        "SIZE, 9 5 7 7 5 43 43 738780 738780 738780",
        "COLOUR, 9 5 7 7 5 43 43 738780 738780 738780"
    })
    void eachValueRuleHasItsKnownNumberOfTriples(Channel channel, String expected) {
        int sets = 1 << channel.valueCount();
        int[] triples = new int[10];
        for (int a = 1; a < sets; a++) {
            for (int b = 1; b < sets; b++) {
                int[] thirds = Integer.bitCount(a) == 1 && Integer.bitCount(b) == 1
                        ? IntStream.range(0, sets).toArray()
                        : IntStream.of(a ^ b, a | b, a & b).distinct().toArray();
                for (int c : thirds) {
                    Relations.ofValues(channel, a, b, c).ifPresent(relation -> triples[relation.index()]++);
                }
            }
        }
        assertThat(IntStream.of(triples).mapToObj(String::valueOf).collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void eachNumberAndPositionRuleHasItsKnownNumberOfTriples() {
        int[] triples = new int[10];
        int open = 0;
        for (int a = 0; a <= 9; a++) {
            for (int b = 0; b <= 9; b++) {
                open += Relations.isOpen(a, b) ? 1 : 0;
                for (int c = 0; c <= 9; c++) {
                    Relations.ofCounts(a, b, c).ifPresent(relation -> triples[relation.index()]++);
                }
            }
        }
        for (int a = 0; a < 512; a++) {
            for (int b = 0; b < 512; b++) {
                for (int c : IntStream.of(a ^ b, a | b, a & b).distinct().toArray()) {
                    Relations.ofPositions(a, b, c).ifPresent(relation -> triples[relation.index()]++);
                }
            }
        }
        assertThat(triples).containsExactly(7, 4, 6, 6, 4, 32, 33, 168372, 184092, 171126);
        assertThat(open).isEqualTo(59);
    }

    @Test
    void aConstantValueOfZeroIsNoRule() {
        assertThat(Relations.ofValues(Channel.SIZE, 1, 1, 1)).isEmpty();
        assertThat(Relations.ofValues(Channel.SIZE, 2, 2, 2)).contains(Relation.CONSTANT);
    }

    @ParameterizedTest
    @CsvSource({"1,1,1", "9,9,9", "1,1,2", "3,6,9", "9,6,3", "1,2,3", "2,4,6", "3,2,1", "6,4,2", "2,2,0"})
    void theseCountsAreNoRule(int a, int b, int c) {
        assertThat(Relations.ofCounts(a, b, c)).isEmpty();
    }

    @Test
    void equalSetsAreNoLogicRule() {
        assertThat(Relations.ofValues(Channel.COLOUR, 0b110, 0b110, 0b110)).isEmpty();
        assertThat(Relations.ofPositions(0b1111, 0b1111, 0b1111)).isEmpty();
    }

    @Test
    void anOutOfRangeValueSpoilsOnlyItsOwnAttribute() {
        Rule constantSize = new Rule(10);
        Matrix matrix = Generator.matrix(0, Split.TRAIN, constantSize, 0);
        int slot = Integer.numberOfTrailingZeros(PanelSets.of(matrix, 0).slots());

        assertThat(Checker.check(with(matrix, slot, Channel.SHAPE, 7)).isC3()).isTrue();
        Verdict spoiled = Checker.check(with(matrix, slot, Channel.SIZE, 10));
        assertThat(spoiled.isC3()).isFalse();
        assertThat(spoiled.isC23()).isTrue();
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void agreesWithEveryLabelOfTheAuthorsChecker() throws IOException {
        Path data = Path.of(System.getProperty("raven.reference"), "genraven");
        List<RuleSet> found = MatrixFile.open(data.resolve("labelled-rows.npy")).stream()
                .flatMap(matrix -> Checker.check(matrix).rows().stream())
                .toList();
        byte[] labels = Files.readAllBytes(data.resolve("labelled-rows-rules.npy"));
        int start = labels.length - 12_000 * Rule.COUNT;

        assertThat(found).hasSize(12_000);
        for (int row = 0; row < found.size(); row++) {
            int at = start + row * Rule.COUNT;
            List<Rule> expected = Rule.ALL.stream()
                    .filter(rule -> labels[at + rule.id()] != 0)
                    .toList();
            assertThat(found.get(row)).as("row %d", row).isEqualTo(RuleSet.of(expected));
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void findsExactlyTheirOwnRuleInTheAuthorsRows() throws IOException {
        List<Matrix> matrices =
                MatrixFile.open(Path.of(System.getProperty("raven.reference"), "genraven", "reference-rows.npy"));

        assertThat(matrices).hasSize(4000);
        for (int i = 0; i < matrices.size(); i++) {
            assertThat(Checker.check(matrices.get(i)).rows()).containsOnly(RuleSet.ofIds(List.of(i / 100)));
        }
    }

    private static Matrix with(Matrix matrix, int slot, Channel channel, int value) {
        byte[] cells = matrix.toBytes();
        cells[Matrix.cellIndex(0, slot, channel)] = (byte) value;
        return Matrix.of(cells);
    }
}
