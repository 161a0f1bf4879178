package org.ravenstream.runs.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ravenstream.schemas.events.Metrics;

class ScorecardsTest {
    @Test
    void whileHistoryIsScoredAgainABuiltInsOlderFiguresStandAndAPluginsDoNot() {
        assertThat(versionsShownOf(BuiltIn.MEMORIZATION)).containsExactly(2, 1, 1);
        assertThat(versionsShownOf("plugin")).containsExactly(2, 2);
    }

    /** The second version has finished step 0, begun step 10, and not reached step 20. */
    private static List<Integer> versionsShownOf(String evaluator) {
        Scorecards cards = new Scorecards(List.of(
                card(evaluator, 1, 0, 4),
                card(evaluator, 1, 10, 4),
                card(evaluator, 1, 20, 4),
                card(evaluator, 2, 0, 4),
                card(evaluator, 2, 10, 1)));
        return cards.history("recipe", evaluator).values().stream()
                .map(card -> card.header().getVersion())
                .toList();
    }

    private static Scorecard card(String evaluator, int version, long step, int shards) {
        return new Scorecard.Packer()
                .pack(
                        new Metrics(
                                "run",
                                "recipe",
                                "generate",
                                step,
                                evaluator,
                                version,
                                shards,
                                shards == 4,
                                false,
                                null,
                                List.of()),
                        Instant.EPOCH);
    }
}
