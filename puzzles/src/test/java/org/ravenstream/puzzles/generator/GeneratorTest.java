package org.ravenstream.puzzles.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleFamily;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;

class GeneratorTest {
    @Test
    void everyRowIsWellFormedAndFollowsExactlyItsRule() {
        ConsistencyCounts counts = new ConsistencyCounts();
        for (Rule rule : Rule.ALL) {
            for (int index = 0; index < 300; index++) {
                assertThat(counts.add(Generator.matrix(7, Split.TEST, rule, index))
                                .rows())
                        .containsOnly(RuleSet.of(List.of(rule)));
            }
        }
        assertThat(counts.wellFormedMatrices()).isEqualTo(12_000);
    }

    @Test
    void withOneObjectEveryRowFollowsExactlyOneOfTwentyOneRules() {
        MatrixSpec spec = new MatrixSpec(0, 100, RuleSet.NONE, 1, Optional.empty(), RuleSet.ALL, true);

        assertThat(spec.trained()).isEqualTo(RuleSet.parse("0-6,10-16,20-26"));
        for (int index = 0; index < spec.size(Split.TRAIN); index++) {
            Matrix matrix = spec.matrixAt(Split.TRAIN, index);
            assertThat(Checker.check(matrix).rows()).containsOnly(RuleSet.of(List.of(spec.ruleAt(Split.TRAIN, index))));
            assertThat(IntStream.range(0, Matrix.PANELS))
                    .allMatch(panel -> PanelSets.of(matrix, panel).objectCount() == 1);
        }
        assertThatThrownBy(() -> spec.size(Split.PROBE)).hasMessageContaining("one object follows only 21");
    }

    @Test
    void rulesOutsideTheDatasetAreNeitherTrainedNorHeldOut() {
        MatrixSpec spec =
                new MatrixSpec(0, 2, RuleSet.DEFAULT_HELD_OUT, 1, Optional.empty(), RuleSet.parse("0-3"), false);

        assertThat(rulesIn(spec, Split.TRAIN)).hasToString("0,2,3");
        assertThat(spec.heldOut()).hasToString("1");
        assertThat(rulesIn(spec, Split.TEST)).hasToString("0,1,2,3");
        assertThat(dataset(2).matrices(Split.TRAIN))
                .containsAll(spec.matrices(Split.TRAIN).toList());
        assertThatThrownBy(() -> new MatrixSpec(0, 2, RuleSet.NONE, 1, Optional.empty(), RuleSet.parse("number"), true))
                .hasMessageContaining("that one object can follow");
    }

    @Test
    void aSmallerDatasetIsAPrefixOfALargerOne() {
        assertThat(dataset(5).matrices(Split.TRAIN).toList())
                .startsWith(dataset(2).matrices(Split.TRAIN).toArray(Matrix[]::new));
    }

    @Test
    void splitsAreDisjointAndOnlyTheTestSplitHasHeldOutRules() {
        MatrixSpec spec = dataset(50);
        List<Matrix> all = Stream.of(Split.TRAIN, Split.CONTROL, Split.TEST)
                .flatMap(spec::matrices)
                .toList();

        assertThat(all).hasSize(2 * 35 * 50 + 2000).doesNotHaveDuplicates();
        assertThat(rulesIn(spec, Split.TRAIN)).isEqualTo(spec.trained());
        assertThat(rulesIn(spec, Split.CONTROL)).isEqualTo(spec.trained());
        assertThat(rulesIn(spec, Split.TEST)).isEqualTo(RuleSet.ALL);
        assertThat(Checker.check(spec.matrixAt(Split.TEST, 81)).shared().ids()).containsExactly(1);
    }

    @Test
    void theSameVersionAlwaysGivesTheSameMatrices() {
        assertThat(Map.of(
                        Generator.VERSION,
                        dataset(3).matrices(Split.TRAIN).toList().hashCode()))
                .isEqualTo(Map.of(1, -720063902));
    }

    @Test
    void controlPanelsOverlapTheTrainingSplitAsPublished() {
        MatrixSpec spec = MatrixSpec.DEFAULT;
        CopyIndex train = CopyIndex.inMemory(spec.matrices(Split.TRAIN).toList());
        List<Matrix> control = spec.matrices(Split.CONTROL).limit(35_000).toList();
        Map<Boolean, List<Matrix>> byLogic = control.stream()
                .collect(Collectors.partitioningBy(matrix -> !Checker.check(matrix)
                        .shared()
                        .and(RuleFamily.LOGIC_ATTRIBUTE.rules())
                        .isEmpty()));

        assertThat(panelOverlap(train, control)).isCloseTo(0.352, within(0.003));
        assertThat(panelOverlap(train, byLogic.get(true))).isCloseTo(0.020, within(0.002));
        assertThat(panelOverlap(train, byLogic.get(false))).isCloseTo(0.466, within(0.004));
    }

    @Test
    void aTenthOfTheDataOverlapsAsPublished() {
        MatrixSpec spec = dataset(400);
        CopyIndex train = CopyIndex.inMemory(spec.matrices(Split.TRAIN).toList());

        assertThat(panelOverlap(train, spec.matrices(Split.CONTROL).toList())).isCloseTo(0.122, within(0.004));
    }

    @Test
    void chanceIsAsPublished() {
        RandomGenerator random = Seeds.random(1);
        ConsistencyCounts counts = new ConsistencyCounts();
        Stream.generate(() -> Matrix.uniform(random)).limit(200_000).forEach(counts::add);

        assertThat((double) counts.validRows() / counts.rows()).isCloseTo(0.168, within(0.002));
        assertThat((double) counts.c3() / counts.matrices()).isBetween(0.0001, 0.0004);
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void panelsHaveTheStatisticsOfTheAuthorsGenerator() throws IOException {
        List<String> lines = Files.readAllLines(
                Path.of(System.getProperty("raven.reference"), "genraven", "reference-statistics.tsv"));
        double squaredScores = 0;
        int varying = 0;
        for (Rule rule : Rule.ALL) {
            String[] expected = lines.get(1 + rule.id()).split("\t", -1);
            List<Matrix> matrices = IntStream.range(0, 2000)
                    .mapToObj(index -> Generator.matrix(0, Split.TRAIN, rule, index))
                    .toList();
            for (int column = 0; column < 12; column++) {
                int[] sizes = setSizes(matrices, column / 3, column % 3);
                double mean = IntStream.of(sizes).average().orElseThrow();
                double variance = IntStream.of(sizes)
                        .mapToDouble(size -> Math.pow(size - mean, 2))
                        .average()
                        .orElseThrow();
                // Their 1500 rows, our 6000, and their rounding to two decimals.
                double error = Math.sqrt(variance / 1500 + variance / sizes.length + 1e-4 / 12);
                double score = (mean - Double.parseDouble(expected[column + 1])) / error;
                assertThat(Math.abs(score))
                        .as("rule %d, column %d", rule.id(), column)
                        .isLessThan(4.5);
                squaredScores += score * score;
                varying += variance > 0 ? 1 : 0;
            }
        }
        assertThat(squaredScores / varying).as("mean squared z-score").isLessThan(1.3);
    }

    private static int[] setSizes(List<Matrix> matrices, int attribute, int panel) {
        return matrices.stream()
                .flatMap(matrix -> IntStream.range(0, 3).mapToObj(row -> PanelSets.of(matrix, 3 * row + panel)))
                .mapToInt(sets ->
                        Integer.bitCount(attribute == 0 ? sets.slots() : sets.values(Channel.ALL.get(attribute - 1))))
                .toArray();
    }

    private static RuleSet rulesIn(MatrixSpec spec, Split split) {
        return spec.matrices(split)
                .map(matrix -> Checker.check(matrix).shared())
                .reduce(RuleSet.NONE, RuleSet::or);
    }

    private static double panelOverlap(CopyIndex train, List<Matrix> control) {
        return train.copiedItems(CopyLevel.PANEL, control).cardinality() / (9.0 * control.size());
    }

    private static MatrixSpec dataset(int perRule) {
        return new MatrixSpec(0, perRule, RuleSet.DEFAULT_HELD_OUT, 50);
    }
}
