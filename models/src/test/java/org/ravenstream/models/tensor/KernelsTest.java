package org.ravenstream.models.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;

class KernelsTest {
    private static final Map<String, Array> INPUTS = Map.of(
            "x", Initialiser.normal(1).create(List.of(2, 5, 6), Seeds.random(0)),
            "weight", Initialiser.normal(1).create(List.of(4, 6), Seeds.random(1)),
            "bias", Initialiser.normal(1).create(List.of(4), Seeds.random(2)));

    @Test
    void aMapOverTokensHasTheValuesAndGradientsOfAPlainOne() {
        List<Array> plain = run(trace -> withGradients(
                trace, in -> in.get(0).linear(in.get(1), in.get(2)).tanhGelu()));
        List<Array> quick = run(trace -> withGradients(trace, in -> in.get(0).geluOverTokens(in.get(1), in.get(2))));

        for (int i = 0; i < plain.size(); i++) {
            assertThat(quick.get(i).shape()).isEqualTo(plain.get(i).shape());
            assertThat(quick.get(i).values()).containsExactly(plain.get(i).values(), within(1e-3f));
        }
    }

    @Test
    void theFusedMapsHaveTheValuesOfPlainOnes() {
        List<Array> results = run(trace -> {
            trace.forgoGradients();
            Tensor x = trace.input("x");
            Tensor weight = trace.input("weight");
            Tensor bias = trace.input("bias");
            Tensor plain = x.linear(weight, bias);
            return List.of(plain, x.linearOverTokens(weight, bias), plain.tanhGelu(), x.geluOverTokens(weight, bias));
        });

        assertThat(results.get(1).values()).containsExactly(results.get(0).values(), within(1e-5f));
        assertThat(results.get(3).values()).containsExactly(results.get(2).values(), within(1e-5f));
    }

    /** With these shapes, oneDNN's own kernel overruns a buffer, and hangs or crashes. */
    @Test
    void aStridedConvolutionOfOnePixelHasTheRightGradient() {
        Map<String, Array> inputs = Map.of(
                "x", Array.tabulate(List.of(32, 4, 32, 32), i -> 1 + i / (32 * 32) % 4),
                "weight", Array.zeros(List.of(8, 4, 1, 1)));

        try (Session session = new Session(2)) {
            List<Array> gradients = session.run(
                    trace -> {
                        Tensor weight = trace.input("weight").differentiable();
                        Tensor mapped = trace.input("x").channelsLast().convolve(weight, null, 1, 2);
                        return trace.gradients(mapped.sum(), List.of(weight));
                    },
                    inputs);

            assertThat(gradients.get(0).values())
                    .containsExactly(Array.tabulate(List.of(8 * 4), i -> (1 + i % 4) * 32 * 16 * 16)
                            .values());
        }
    }

    @Test
    void aTraceThatForgoesGradientsCannotAskForThem() {
        assertThatThrownBy(() -> run(trace -> {
                    trace.forgoGradients();
                    return withGradients(trace, in -> in.get(0));
                }))
                .hasMessageContaining("forgone gradients");
    }

    @Test
    void productsAndAttentionAreCounted() {
        List<Array> counted = run(trace -> {
            Tensor heads = trace.input("x")
                    .linearOverTokens(trace.input("weight"), trace.input("bias"))
                    .unsqueeze(1);
            return List.of(heads.attend(heads, heads), trace.multiplyAdds());
        });

        assertThat(counted.get(1).values()).containsExactly(2 * 5 * 6 * 4 + 2 * (2 * 5 * 5 * 4));
    }

    private static List<Tensor> withGradients(Trace trace, Function<List<Tensor>, Tensor> map) {
        List<Tensor> inputs = Stream.of("x", "weight", "bias")
                .map(name -> trace.input(name).differentiable())
                .toList();
        Tensor mapped = map.apply(inputs);
        return Stream.concat(Stream.of(mapped), trace.gradients(mapped.square().mean(), inputs).stream())
                .toList();
    }

    private static List<Array> run(Graph graph) {
        try (Session session = new Session(1)) {
            return session.run(graph, INPUTS);
        }
    }
}
