package org.ravenstream.puzzles.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;

class BaselinesTest {
    private final List<Matrix> test = MatrixSpec.DEFAULT.matrices(Split.TEST).toList();

    @Test
    void shufflingKeepsEachColumnsPanelsAndLeavesAThirdOfRowsValid() {
        List<Matrix> shuffled = Baselines.shuffled(test);
        ConsistencyCounts counts = new ConsistencyCounts();
        shuffled.forEach(counts::add);

        for (int column = 0; column < 3; column++) {
            assertThat(panelsIn(shuffled, column)).isEqualTo(panelsIn(test, column));
        }
        assertThat((double) counts.validRows() / counts.rows()).isBetween(0.3, 0.42);
        assertThat(counts.c3()).isLessThan(20);
    }

    @Test
    void copyingTheEighthPanelCompletesEveryConstantRuleAndNoProgression() {
        assertThat(IntStream.range(0, test.size()).filter(i -> i % 10 == 0))
                .allMatch(i -> Checker.check(Baselines.copying(test.get(i).withoutLastPanel()))
                        .isC3());
        assertThat(IntStream.range(0, test.size()).filter(i -> i % 10 == 3))
                .noneMatch(i -> Checker.check(Baselines.copying(test.get(i))).isC3());
    }

    private static List<String> panelsIn(List<Matrix> matrices, int column) {
        return matrices.stream()
                .flatMap(matrix -> IntStream.of(column, column + 3, column + 6)
                        .mapToObj(panel -> Arrays.toString(Arrays.copyOfRange(
                                matrix.toBytes(), panel * Matrix.PANEL_CELLS, (panel + 1) * Matrix.PANEL_CELLS))))
                .sorted()
                .toList();
    }
}
