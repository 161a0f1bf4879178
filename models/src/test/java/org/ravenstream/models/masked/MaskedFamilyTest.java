package org.ravenstream.models.masked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;
import org.ravenstream.puzzles.rules.Checker;

class MaskedFamilyTest {
    private static final List<Matrix> TEST =
            MatrixSpec.DEFAULT.matrices(Split.TEST).limit(200).toList();
    private static final List<Matrix> PUZZLES =
            TEST.stream().map(Matrix::withoutLastPanel).toList();

    @ParameterizedTest
    @CsvSource({"masked-sets, 424403", "masked-cells, 565082"})
    void hasItsDocumentedNumberOfParameters(String name, long count) {
        assertThat(Presets.of(name).model().parameterCount()).isEqualTo(count);
    }

    @Test
    void learnsRulesThatItDoesNotKnowUntrained() {
        Presets preset = Presets.of("masked-sets", "steps=400", "batch=48", "depth=2");
        try (Learner learner = preset.learner(
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(10_000).toList())) {
            Map<String, Array> untrained = learner.snapshot().averaged();
            while (learner.step() < 400) {
                learner.advance();
            }
            Map<String, Array> trained = learner.snapshot().averaged();

            assertThat(c3(generate(preset, untrained, 200))).isLessThan(0.02);
            assertThat(c3(complete(preset, untrained, PUZZLES))).isLessThan(0.05);
            assertThat(c3(generate(preset, trained, 200))).isGreaterThan(0.2);
            assertThat(c3(complete(preset, trained, PUZZLES))).isGreaterThan(0.45);
        }
    }

    @Test
    void cellsLearnToAgreeOnEmptySlots() {
        Presets preset = Presets.of("masked-cells", "steps=80", "batch=16", "depth=1");
        try (Learner learner = preset.learner(TEST)) {
            assertThat(wellFormed(generate(preset, learner.snapshot().averaged(), 8)))
                    .isLessThan(0.8);
            while (learner.step() < 80) {
                learner.advance();
            }
            assertThat(wellFormed(generate(preset, learner.snapshot().averaged(), 8)))
                    .isGreaterThan(0.97);
        }
    }

    /** An untrained head is uniform, over a cell's 8 or 11 tokens. */
    @ParameterizedTest
    @ValueSource(strings = {"random", "rows", "panels", "reading"})
    void theLossIsInNatsForEachToken(String order) {
        Presets preset = Presets.of("masked-cells", "order=" + order, "mask.skew=1", "batch=200", "width=4");
        try (Learner learner = preset.learner(TEST)) {
            learner.advance();
            assertThat(learner.takeLoss()).isCloseTo((Math.log(8) + 2 * Math.log(11)) / 3, within(0.02));
        }
    }

    /** The two are worked out apart, one in the graph and one in Java. */
    @ParameterizedTest
    @ValueSource(strings = {"masked-sets", "masked-cells"})
    void trainingScoresTheDistributionThatSamplingDrawsFrom(String name) {
        Presets preset = Presets.of(name, "width=8");
        RowNetwork network = ((MaskedLoss) preset.model().objective()).network();
        int length = network.tokeniser().tokensPerRow();
        List<Row> clean = network.tokeniser().rows(TEST.get(8));
        List<Row> noised = Row.hide(clean, new int[] {length + 1, 2 * length - 1});
        Question question = network.tokeniser().questioner(noised.get(1)).ask(noised.get(1), length - 1);
        int token = clean.get(1).get(length - 1);
        Exam exam = new Exam(1);
        exam.add(1, question, token, 1);
        Map<String, Array> inputs = network.inputs(List.of(Scene.of(noised)));
        inputs.putAll(exam.inputs());

        List<Array> results = run(
                preset,
                trace -> List.of(network.terms(trace, 3, 3), Exam.crossEntropy(network.terms(trace, 3, 3))),
                inputs);

        Logits logits = new Logits(results.get(0), 0, 1);
        double total = question.options().stream()
                .mapToDouble(option -> Math.exp(logits.ofOption(1, option)))
                .sum();
        assertThat(question.options())
                .filteredOn(option -> option.code() == question.codeOf(token))
                .singleElement()
                .satisfies(answer -> assertThat(Math.log(total) - logits.ofToken(1, answer))
                        .isCloseTo(results.get(1).values()[0], within(1e-4)));
    }

    /** Training has the clean rows in the same pass, and no noised row may see its own or a later one. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aNoisedRowReadsTheRowsAboveItAndNoOther(int changed) {
        Presets preset = Presets.of("masked-sets", "order=reading", "width=8");
        byte[] cells = TEST.get(0).toBytes();
        int panel = 3 * changed + 2;
        // In reading order a row's last token is always hidden, so only the last panel's colours change.
        for (int cell = panel * Matrix.PANEL_CELLS + 2; cell < (panel + 1) * Matrix.PANEL_CELLS; cell += 3) {
            cells[cell] = cells[cell] == Matrix.EMPTY ? Matrix.EMPTY : (byte) ((cells[cell] + 1) % 10);
        }
        float[] before = trainingTerms(preset, TEST.get(0));
        float[] after = trainingTerms(preset, Matrix.of(cells));

        assertThat(IntStream.range(0, before.length)
                        .filter(i -> before[i] != after[i])
                        .map(i -> i / (before.length / 3))
                        .distinct())
                .containsExactlyElementsOf(
                        IntStream.range(changed + 1, 3).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "order=random",
                "order=reading",
                "steps=1",
                "pick=confident",
                "remask-rounds=1",
                "temperature=0.5"
            })
    void everyRecipeChangesTheSamplesAndKeepsTheGivenPanels(String recipe) {
        Presets preset = Presets.of("masked-sets", "width=8", "depth=1");
        Map<String, Array> weights = preset.randomWeights(0.3);
        List<Matrix> puzzles = PUZZLES.subList(0, 20);
        List<Matrix> answers = complete(preset, weights, puzzles, recipe);

        assertThat(generate(preset, weights, 20, recipe))
                .isNotEqualTo(generate(preset, weights, 20))
                .allMatch(matrix -> matrix.wellFormedSlots() == 81);
        assertThat(answers).isNotEqualTo(complete(preset, weights, puzzles));
        assertThat(answers.stream().map(MaskedFamilyTest::givenSets))
                .containsExactlyElementsOf(
                        puzzles.stream().map(MaskedFamilyTest::givenSets).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"random", "rows", "panels", "reading"})
    void aRecipeRevealsInTheOrderOfTraining(String order) {
        for (String name : List.of("masked-sets", "masked-cells")) {
            Presets preset = Presets.of(name, "order=" + order);
            assertThat(preset.settingsOf(preset.model().solvers().get(0)).values())
                    .containsEntry("order", order);
        }
    }

    @Test
    void moreStepsThanTokensAreRefused() {
        Presets preset = Presets.of("masked-sets");
        assertThatThrownBy(() -> preset.settingsOf(preset.model().solvers().get(0), "steps=37"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("from 1 to 36");
    }

    @ParameterizedTest
    @ValueSource(strings = {"masked-sets", "masked-cells"})
    void trainsOnMalformedMatrices(String name) {
        Matrix outOfRange = Matrix.rounding(cell -> 99);
        List<Matrix> data = List.of(outOfRange, Matrix.rounding(cell -> -1), Matrix.uniform(Seeds.random(0)));
        Presets preset = Presets.of(name, "batch=1", "width=8");
        try (Learner learner = preset.learner(data)) {
            while (learner.step() < 12) {
                learner.advance();
            }
            assertThat(learner.takeLoss()).isPositive().isFinite();
            assertThat(complete(preset, learner.snapshot().weights(), data)).hasSize(3);
        }
    }

    private static float[] trainingTerms(Presets preset, Matrix matrix) {
        MaskedLoss loss = (MaskedLoss) preset.model().objective();
        return run(
                        preset,
                        trace -> List.of(loss.network().terms(trace, 5, 3)),
                        loss.inputs(List.of(matrix), Seeds.random(3)))
                .get(0)
                .values();
    }

    private static List<Array> run(Presets preset, Graph graph, Map<String, Array> inputs) {
        try (Session session = preset.session(preset.randomWeights(0.3))) {
            return session.run(graph, Condition.withLabels(inputs, Collections.singletonList(0)));
        }
    }

    private static List<Matrix> generate(Presets preset, Map<String, Array> weights, int count, String... recipe) {
        Solver.Generating solver = preset.model().solver(Solver.Generating.class, "unmask");
        try (Session session = preset.session(weights)) {
            return solver.generate(Presets.draws(session, preset.settingsOf(solver, recipe), count));
        }
    }

    private static List<Matrix> complete(
            Presets preset, Map<String, Array> weights, List<Matrix> puzzles, String... recipe) {
        Solver.Completing solver = preset.model().solver(Solver.Completing.class, "unmask");
        try (Session session = preset.session(weights)) {
            return solver.complete(Presets.draws(session, preset.settingsOf(solver, recipe), puzzles.size()), puzzles);
        }
    }

    private static List<PanelSets> givenSets(Matrix matrix) {
        return IntStream.range(0, Matrix.LAST_PANEL)
                .mapToObj(panel -> PanelSets.of(matrix, panel))
                .toList();
    }

    private static double wellFormed(List<Matrix> matrices) {
        return matrices.stream().mapToInt(Matrix::wellFormedSlots).average().orElseThrow() / 81;
    }

    private static double c3(List<Matrix> matrices) {
        return matrices.stream()
                .mapToInt(matrix -> Checker.check(matrix).isC3() ? 1 : 0)
                .average()
                .orElseThrow();
    }
}
