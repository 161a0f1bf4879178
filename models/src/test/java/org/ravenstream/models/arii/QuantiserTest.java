package org.ravenstream.models.arii;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;

/** On worked examples, with the codes (0, 0), (2, 0) and (9, 9). */
class QuantiserTest {
    private static final Array CODES = Array.of(new float[] {0, 0, 2, 0, 9, 9}, 3, 2);

    /** The first is nearest to code 0, and the others to code 1. */
    private static final Map<String, Array> BATCH = Map.of("h", Array.of(new float[] {0.5f, 1, 3, 1, 2, -2}, 3, 2));

    private final Quantiser quantiser = Quantiser.of(new Parameters(), 3, 2, true, 0);
    private final Session session = new Session(1);

    @BeforeEach
    void load() {
        session.set("codebook.codes", CODES, false);
        session.set("codebook.sums", CODES, false);
        session.set("codebook.counts", Array.of(new float[] {1, 1, 1}, 3), false);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void theOutputIsTheNearestCodeAndItsGradientGoesStraightToTheInput() {
        List<Array> results = session.run(
                trace -> {
                    Tensor h = trace.input("h").differentiable();
                    Quantiser.Lookup lookup = quantiser.lookUp(h);
                    Tensor q = lookup.straightThrough();
                    return List.of(
                            lookup.indices(),
                            q,
                            trace.gradients(q.square().sum(1).sum(0), List.of(h))
                                    .get(0));
                },
                BATCH);

        assertThat(results.get(0).values()).containsExactly(0, 1, 1);
        assertThat(results.get(1).values()).containsExactly(0, 0, 2, 0, 2, 0);
        // The derivative of q² is 2q, and not 2h or 0.
        assertThat(results.get(2).values()).containsExactly(0, 0, 4, 0, 4, 0);
    }

    @Test
    void theCommitmentLossPullsTheInputTowardsItsCode() {
        List<Array> results = session.run(
                trace -> {
                    Tensor h = trace.input("h").differentiable();
                    Tensor loss = quantiser.lookUp(h).commitmentLoss();
                    return List.of(loss, trace.gradients(loss, List.of(h)).get(0));
                },
                BATCH);

        // h - e is (0.5, 1), (1, 1), (0, -2).
        assertThat(results.get(0).values()[0]).isCloseTo(0.25f * 7.25f / 6, within(1e-6f));
        assertThat(results.get(1).values())
                .containsExactly(new float[] {0.5f / 12, 1f / 12, 1f / 12, 1f / 12, 0, -2f / 12}, within(1e-6f));
    }

    @Test
    void theCodebookFollowsMovingAverages() {
        update();

        assertThat(session.get("codebook.counts").values())
                .containsExactly(new float[] {1, 1.01f, 0.99f}, within(1e-5f));
        assertThat(session.get("codebook.sums").values())
                .containsExactly(new float[] {0.005f, 0.01f, 2.03f, -0.01f, 8.91f, 8.91f}, within(1e-5f));
        assertThat(session.get("codebook.codes").values())
                .containsExactly(new float[] {0.005f, 0.01f, 2.03f / 1.01f, -0.01f / 1.01f, 9, 9}, within(1e-4f));
    }

    @Test
    void aColdCodebookSmoothsItsCountsAndFlingsAnUnusedCodeAway() {
        session.set("codebook.counts", Array.zeros(List.of(3)), false);
        update();

        // N is (0.01, 0.02, 0) before smoothing.
        float smoothing = 0.03f / 0.03003f;
        assertThat(session.get("codebook.counts").values())
                .containsExactly(
                        new float[] {0.01001f * smoothing, 0.02001f * smoothing, 1e-5f * smoothing}, within(1e-8f));
        assertThat(session.get("codebook.codes").values()[4])
                .isCloseTo(8.91f / (1e-5f * smoothing), withinPercentage(0.01));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyAWarmCodebookStartsWithSumsEqualToItsCodes(boolean warm) {
        Presets preset = Presets.of("arii-tiny", "codebook.warm=" + warm);
        Map<String, Array> start =
                Learner.untrained(preset.model(), preset.settings()).weights();

        assertThat(Arrays.equals(
                        start.get("codebook.sums").values(),
                        start.get("codebook.codes").values()))
                .isEqualTo(warm);
        assertThat(start.get("codebook.counts").values()).containsOnly(warm ? 1 : 0);
    }

    private void update() {
        session.run(
                trace -> {
                    quantiser.update(quantiser.lookUp(trace.input("h")));
                    return List.of();
                },
                BATCH);
    }
}
