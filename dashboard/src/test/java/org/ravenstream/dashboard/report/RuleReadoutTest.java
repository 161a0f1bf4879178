package org.ravenstream.dashboard.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.schemas.events.Answer;

class RuleReadoutTest {
    private static final int RULES = 4;

    @Test
    void aCodeThatStandsForTheRuleIsFoundAmongNoiseUnlessTheRulesAreShuffled() {
        RuleReadout readout = readout(4000, (configuration, rule) -> rule);

        assertThat(readout.accuracy().orElseThrow()).isGreaterThan(0.99);
        assertThat(readout.shuffled().accuracy().orElseThrow()).isCloseTo(0.5, within(0.05));
    }

    @Test
    void aCodeThatTellsOnlyTheConfigurationScoresChanceThoughThatHintsAtTheRule() {
        assertThat(readout(4000, (configuration, rule) -> configuration)
                        .accuracy()
                        .orElseThrow())
                .isCloseTo(0.5, within(0.03));
    }

    @Test
    void tooFewPuzzlesGiveNoFigure() {
        assertThat(readout(20, (configuration, rule) -> rule).accuracy()).isEmpty();
    }

    private static RuleReadout readout(int puzzles, IntBinaryOperator firstCode) {
        return new RuleReadout(answers(puzzles, 1, firstCode), answers(puzzles, 2, firstCode));
    }

    /** Each of two configurations has a rule that is its commonest by far. */
    private static List<Answer> answers(int puzzles, long seed, IntBinaryOperator firstCode) {
        RandomGenerator random = Seeds.random(seed);
        return IntStream.range(0, puzzles)
                .mapToObj(index -> {
                    int configuration = index % 2;
                    int rule = random.nextBoolean() ? configuration : random.nextInt(RULES);
                    List<Integer> codes = IntStream.concat(
                                    IntStream.of(firstCode.applyAsInt(configuration, rule)), random.ints(20, 0, 32))
                            .boxed()
                            .toList();
                    return new Answer(
                            index, "group " + configuration, List.of("rule " + rule), 0, 0, List.of(), codes, null);
                })
                .toList();
    }
}
