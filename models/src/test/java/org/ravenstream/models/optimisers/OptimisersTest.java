package org.ravenstream.models.optimisers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.torch.Session;

class OptimisersTest {
    private final Parameter weight = new Parameter("w", List.of(4, 2), Initialiser.ZEROS, true);

    @Test
    void adamFollowsItsEquationsEvenForATransposedGradient() {
        float[][] gradients = {{1, -2, 3, 0.5f, 0, 4, -1, 2}, {-3, 1, 1, 2, 5, -4, -1, 0.25f}};
        float[] expected = new float[8];
        for (int i = 0; i < 8; i++) {
            double mean = 0;
            double square = 0;
            for (int t = 1; t <= 2; t++) {
                double g = gradients[t - 1][i % 2 * 4 + i / 2];
                mean = 0.9 * mean + 0.1 * g;
                square = 0.98 * square + 0.02 * g * g;
                expected[i] -= (float)
                        (0.05 * mean / (1 - Math.pow(0.9, t)) / (Math.sqrt(square / (1 - Math.pow(0.98, t))) + 1e-8));
            }
        }
        assertThat(afterSteps(new Adam(List.of(weight), 0.1, 0.98, 1e-8, 0), gradients))
                .containsExactly(expected, within(1e-6f));
    }

    @Test
    void muonMovesAlongWeakAndStrongDirectionsAlike() {
        float[] moved = afterSteps(new Muon(List.of(weight), 2 / Math.sqrt(2)), new float[] {20, 0, 0, 0, 0, 1, 0, 0});

        assertThat(moved[0]).isBetween(-1.2f, -0.65f);
        assertThat(moved[3]).isBetween(-1.2f, -0.65f);
        assertThat(new float[] {moved[1], moved[2], moved[4], moved[7]}).containsOnly(new float[] {0}, within(1e-6f));
    }

    /** Steps from zero weights at half the rate. Gradients are given transposed. */
    private float[] afterSteps(Optimiser optimiser, float[]... gradients) {
        Graph update = trace -> {
            optimiser.update(unused -> trace.input("g").transpose(), trace.input("step"), trace.input("scale"));
            return List.of(weight.in(trace).detach());
        };
        try (Session session = new Session(1)) {
            session.set("w", Array.zeros(weight.shape()), true);
            optimiser.state().forEach((name, shape) -> session.set(name, Array.zeros(shape), false));
            for (int i = 0; i < gradients.length; i++) {
                session.run(
                        update,
                        Map.of(
                                "g",
                                Array.of(gradients[i], 2, 4),
                                "step",
                                Array.scalar(i + 1),
                                "scale",
                                Array.scalar(0.5)));
            }
            return session.get("w").values();
        }
    }
}
