package org.ravenstream.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RoundsTest {
    @Test
    void aRatioPairsNeighbouringRoundsSoThatDriftCancels() {
        Rounds ratios = rounds(1, 8, 3).over(rounds(2, 4, 30));

        assertThat(ratios.median()).isEqualTo(0.5);
        assertThat(ratios.range()).isEqualTo("0.1 to 2");
    }

    @Test
    void aTargetIsACeilingOrAFloor() {
        Measurement result = Measurement.of("work", 2, "s");

        assertThat(result.atMost(1).target().orElseThrow().isMetBy(result.value()))
                .isFalse();
        assertThat(result.atLeast(1).target().orElseThrow().isMetBy(result.value()))
                .isTrue();
    }

    private static Rounds rounds(double... seconds) {
        Rounds rounds = new Rounds();
        Arrays.stream(seconds).forEach(rounds::add);
        return rounds;
    }
}
