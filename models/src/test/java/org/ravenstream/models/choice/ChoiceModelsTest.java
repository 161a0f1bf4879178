package org.ravenstream.models.choice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.ChoiceSet;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.IRaven;
import org.ravenstream.puzzles.iraven.Painter;
import org.ravenstream.puzzles.iraven.SymbolicPuzzle;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;
import org.ravenstream.puzzles.pictures.Pictures;

/** What ARII and SRAN must both do. */
class ChoiceModelsTest {
    /** By arithmetic from the papers' layers. A ResNet-18 without its classifier has 11,176,512 on three channels. */
    @ParameterizedTest
    @CsvSource({"arii, inferrer=none, 913101", "arii, inferrer=generative, 91183502", "sran, inferrer=none, 44025600"})
    void presetsHaveThePapersNumberOfParameters(String name, String setting, long parameters) {
        assertThat(preset(name, setting).model().parameterCount()).isEqualTo(parameters);
    }

    @ParameterizedTest
    @CsvSource({
        "arii, batch=2 side=16",
        "arii-tiny, batch=4 inferrer=classification average.decay=0.5",
        "arii-small, batch=2 side=24 width=8 average.decay=0.5",
        "sran-tiny, batch=2 inferrer=generative columns=true dropout=0.5"
    })
    void aRestoredLearnerGoesOnExactlyWithItsStatisticsAndCodebook(String name, String settings) {
        Presets preset = preset(name, settings);
        Snapshot halfway;
        Map<String, Integer> end;
        try (Learner learner = learner(preset, 8)) {
            learner.advance();
            halfway = learner.snapshot();
            learner.advance();
            assertThat(learner.takeLoss()).isPositive();
            end = hashes(learner.snapshot());
        }
        Map<String, Integer> before = hashes(halfway);

        assertThat(preset.model().parameters().stream()
                        .filter(parameter -> !parameter.trainable())
                        .map(Parameter::name))
                .isNotEmpty()
                .noneMatch(state -> end.get("raw " + state).equals(before.get("raw " + state)))
                .noneMatch(state -> end.get("averaged " + state).equals(before.get("averaged " + state)));
        try (Learner learner = preset.learner(puzzles(preset, 8), halfway)) {
            learner.advance();
            assertThat(hashes(learner.snapshot())).isEqualTo(end);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"arii", "sran"})
    @Tag("slow")
    @EnabledIfSystemProperty(named = "raven.slow", matches = "true", disabledReason = "slow: give -Draven.slow=true")
    void soDoesAModelAtItsFullSize(String name) {
        aRestoredLearnerGoesOnExactlyWithItsStatisticsAndCodebook(name, "batch=1");
    }

    @ParameterizedTest
    @CsvSource({
        "arii-tiny, inferrer=generative",
        "arii-tiny, inferrer=classification reasoner.r23=false",
        "arii-small, side=24 width=16 inferrer=classification",
        "sran-tiny, inferrer=none",
        "sran-small, side=24 width=16",
        "candidates-only, side=24 width=16"
    })
    void aModelLearnsAFewPuzzlesByHeart(String name, String settings) {
        Presets preset = preset(name, "side=16 batch=4 steps=80 rate.warmup-steps=5 " + settings);
        ChoiceSet puzzles = puzzles(preset, 4);
        try (Learner learner = learner(preset, 4)) {
            IntStream.range(0, 80).forEach(step -> learner.advance());

            assertThat(answer(
                            preset,
                            learner.snapshot().weights(),
                            IntStream.range(0, 4)
                                    .mapToObj(i -> puzzles.puzzleAt().apply(i).pictures())
                                    .toList()))
                    .extracting(Solver.Answering.Choice::candidate)
                    .isEqualTo(IntStream.range(0, 4)
                            .mapToObj(i -> puzzles.puzzleAt().apply(i).target())
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"arii-tiny", "arii-small", "sran-tiny", "sran-small", "candidates-only"})
    void anAnswerFollowsItsCandidateAndIgnoresTheOtherPuzzlesOfItsPass(String name) {
        Presets preset = preset(name, "batch=4");
        Map<String, Array> weights = brieflyTrained(preset);
        Pictures puzzle = puzzles(preset, 2).puzzleAt().apply(0).pictures();
        List<Float> alone = answer(preset, weights, List.of(puzzle)).get(0).probabilities();
        Pictures reversed = rearranged(puzzle, panel -> panel < 8 ? panel : 23 - panel);

        assertThat(Set.copyOf(alone)).hasSizeGreaterThan(4);
        assertThat(Floats.toArray(answer(
                                preset,
                                weights,
                                List.of(puzzles(preset, 2).puzzleAt().apply(1).pictures(), reversed))
                        .get(1)
                        .probabilities()))
                .containsExactly(Floats.toArray(Lists.reverse(alone)), within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({"candidates-only, false", "arii-small, true"})
    void onlyTheControlIsBlindToTheContext(String name, boolean seesIt) {
        Presets preset = preset(name, "batch=4 side=24 width=8");
        Pictures puzzle = puzzles(preset, 1).puzzleAt().apply(0).pictures();
        Map<String, Array> weights = brieflyTrained(preset);
        Pictures withoutContext = rearranged(puzzle, panel -> Math.max(8, panel));

        assertThat(answer(preset, weights, List.of(puzzle)).equals(answer(preset, weights, List.of(withoutContext))))
                .isEqualTo(!seesIt);
    }

    /** So the codes are all that the first two rows' rule tells the reasoner. */
    @Test
    void withOneCodeQuantisingTheFirstPairLeavesItsRuleNothingToSay() {
        Presets preset = preset("arii-small", "batch=4 side=24 width=8");
        Map<String, Array> weights = new HashMap<>(brieflyTrained(preset));
        weights.put("codebook.codes", Array.zeros(weights.get("codebook.codes").shape()));

        assertThat(answer(
                                preset,
                                weights,
                                List.of(puzzles(preset, 1).puzzleAt().apply(0).pictures()))
                        .get(0)
                        .probabilities())
                .allSatisfy(probability -> assertThat(probability).isCloseTo(0.125f, within(1e-5f)));
    }

    /** So SRAN's training has no use for swapping the two rows. */
    @Test
    void sranIsBlindToTheOrderOfTheFirstTwoRowsUnlessItReadsColumns() {
        IntUnaryOperator swap = panel -> panel < 6 ? (panel + 3) % 6 : panel;
        IntUnaryOperator transpose = panel -> panel < 8 ? panel % 3 * 3 + panel / 3 : panel;

        assertThat(change("columns=false", swap)).isLessThan(1e-6);
        assertThat(change("columns=false", transpose)).isGreaterThan(1e-5);
        assertThat(change("columns=true", swap)).isGreaterThan(1e-5);
        assertThat(change("columns=true", transpose)).isLessThan(1e-6);
    }

    @Test
    void theLossIsTheWeightedSumOfItsThreeTerms() {
        double reasoning = firstLoss("loss.commitment=0 loss.inference=0");
        double commitment = firstLoss("loss.reasoning=0 loss.inference=0");
        double inference = firstLoss("loss.reasoning=0 loss.commitment=0");

        assertThat(List.of(
                        reasoning,
                        commitment,
                        inference,
                        firstLoss("loss.commitment=0 loss.inference=0 reasoner.r23=false")))
                .allMatch(term -> term > 0)
                .doesNotHaveDuplicates();
        assertThat(firstLoss("loss.reasoning=0.1 loss.commitment=0.2 loss.inference=0.8"))
                .isCloseTo(0.1 * reasoning + 0.2 * commitment + 0.8 * inference, withinPercentage(0.001));
    }

    @ParameterizedTest
    @ValueSource(strings = {"arii-tiny", "arii-small", "sran-tiny", "sran-small"})
    void aModelTrainsInBfloat16(String name) {
        Presets preset = preset(name, "batch=2 precision=bf16 inferrer=generative");
        try (Learner learner = learner(preset, 2)) {
            learner.advance();
            assertThat(learner.takeLoss()).isPositive();
        }
    }

    @Test
    void aMaskPutsEachSubstituteInOnePanelsPlace() {
        try (Session session = new Session(1)) {
            Array filled = session.run(
                            trace -> List.of(new Masks(trace.input("masks"), 6)
                                    .fill(
                                            new Embeddings(trace.input("z"), 1, Optional.empty()),
                                            trace.input("substitutes"))),
                            Map.of(
                                    "masks",
                                    Masks.all(1),
                                    "z",
                                    Array.tabulate(List.of(1, 16, 1), panel -> panel),
                                    "substitutes",
                                    Array.of(new float[] {-1, -2}, 1, 2, 1)))
                    .get(0);

            assertThat(filled.shape()).containsExactly(1, 6, 2, 6, 1);
            assertThat(filled.values())
                    .startsWith(-1, 1, 2, 3, 4, 5, -2, 1, 2, 3, 4, 5, 0, -1, 2)
                    .endsWith(0, 1, 2, 3, 4, -2);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "arii, side=30, multiple of 4",
        "arii-small, side=40, multiple of 12",
        "sran-small, stack.shrink=5, multiple of 5",
        "candidates-only, inferrer=none, no setting",
        "arii, features=81, do not divide",
        "sran, inferrer=classification, no classification inferrer",
        "sran, inferrer=generative inferrer.shrink=1, over 2 GB",
        "arii, conditional=true, no setting"
    })
    void settingsThatDoNotFitAreRefused(String name, String settings, String message) {
        assertThatThrownBy(() -> preset(name, settings))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    private static Presets preset(String name, String settings) {
        return Presets.of(name, settings.split(" ", -1));
    }

    private static ChoiceSet puzzles(Presets preset, int count) {
        Painter painter =
                new Painter(preset.model().objective(ChoiceObjective.class).side());
        return new ChoiceSet(count, index -> {
            SymbolicPuzzle puzzle = IRaven.puzzle(Configuration.CENTER, Seeds.random(index));
            return new ChoicePuzzle(painter.draw(puzzle.configuration(), puzzle.panels()), puzzle.target());
        });
    }

    private static Learner learner(Presets preset, int puzzles) {
        return preset.learner(puzzles(preset, puzzles), Learner.untrained(preset.model(), preset.settings()));
    }

    private static Map<String, Array> brieflyTrained(Presets preset) {
        try (Learner learner = learner(preset, 8)) {
            IntStream.range(0, 15).forEach(step -> learner.advance());
            return learner.snapshot().weights();
        }
    }

    private static double firstLoss(String settings) {
        try (Learner learner = learner(preset("arii-tiny", "batch=2 " + settings), 2)) {
            learner.advance();
            return learner.takeLoss();
        }
    }

    private static List<Solver.Answering.Choice> answer(
            Presets preset, Map<String, Array> weights, List<Pictures> puzzles) {
        try (Session session = preset.session(weights)) {
            return preset.model().solver(Solver.Answering.class, "reasoner").answer(session, puzzles);
        }
    }

    /** The most that any of SRAN's probabilities changes when panels are moved. */
    private static double change(String settings, IntUnaryOperator source) {
        Presets preset = preset("sran-tiny", "side=16 batch=1 " + settings);
        Pictures puzzle = puzzles(preset, 1).puzzleAt().apply(0).pictures();
        List<Solver.Answering.Choice> both =
                answer(preset, brieflyTrained(preset), List.of(puzzle, rearranged(puzzle, source)));
        return IntStream.range(0, 8)
                .mapToDouble(i -> Math.abs(both.get(0).probabilities().get(i)
                        - both.get(1).probabilities().get(i)))
                .max()
                .orElseThrow();
    }

    private static Pictures rearranged(Pictures puzzle, IntUnaryOperator source) {
        return new Pictures(
                puzzle.side(),
                Bytes.concat(IntStream.range(0, 16)
                        .map(source)
                        .mapToObj(puzzle::panel)
                        .toArray(byte[][]::new)));
    }

    private static Map<String, Integer> hashes(Snapshot snapshot) {
        Map<String, Integer> hashes = new HashMap<>();
        Map.of("raw ", snapshot.weights(), "averaged ", snapshot.averaged(), "optimiser ", snapshot.optimiserState())
                .forEach((kind, arrays) ->
                        arrays.forEach((name, array) -> hashes.put(kind + name, Arrays.hashCode(array.values()))));
        return hashes;
    }
}
