package org.ravenstream.models.dit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.diffusion.Ddim;
import org.ravenstream.models.diffusion.HybridLoss;
import org.ravenstream.models.diffusion.NoisePredictor;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;

class DitTest {
    @ParameterizedTest
    @CsvSource({
        "dit-s1, 32466054, 32497158",
        "dit-s3, 32493750, 32497206",
        "dit-b1, 129517830, 129580038",
        "dit-b3, 129573174, 129580086"
    })
    void presetsHaveThePublishedNumberOfParameters(String name, long trainable, long total) {
        Model model = Presets.of(name).model();

        assertThat(model.parameterCount()).isEqualTo(trainable);
        assertThat(model.parameters().stream().mapToLong(Parameter::size).sum()).isEqualTo(total);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void matchesThePapersNetwork(int patch) throws IOException {
        Map<String, Array> weights = reference("dit-patch" + patch);
        Map<String, Array> expected = reference("dit-patch" + patch + "-expected");
        Dit dit = new Dit(32, 2, 2, patch);
        assertThat(dit.parameters()).extracting(Parameter::name).containsExactlyInAnyOrderElementsOf(weights.keySet());

        try (Session session = new Session(1)) {
            for (Parameter parameter : dit.parameters()) {
                // Frozen positions are our own, so that they are tested too.
                Array value = parameter.trainable()
                        ? parameter.from(weights)
                        : parameter.initialiser().create(parameter.shape(), Seeds.random(0));
                session.set(parameter.name(), value, parameter.trainable());
            }
            List<Array> results = session.run(
                    trace -> {
                        Tensor xt = HybridLoss.noised(trace.input("x0"), trace.input("t"), trace.input("noise"));
                        NoisePredictor.Prediction output = dit.predict(xt, trace.input("t"));
                        Tensor loss = new HybridLoss(dit)
                                .perSample(trace.input("x0"), trace.input("t"), trace.input("noise"));
                        Tensor gradient = trace.gradients(
                                        loss.mean(), List.of(trace.variable("x_embedder.proj.weight")))
                                .get(0);
                        return List.of(xt, Tensor.concat(1, output.noise(), output.variance()), loss, gradient);
                    },
                    expected);

            assertClose(results.get(0), expected.get("xt"));
            assertClose(results.get(1), expected.get("output"));
            assertClose(results.get(2), expected.get("loss"));
            assertClose(results.get(3), expected.get("grad_x_embedder_weight"));
            assertClose(new Ddim(dit).denoise(session, expected.get("noise"), 10), expected.get("ddim10"));
        }
    }

    private static void assertClose(Array actual, Array expected) {
        float largest = 0;
        for (float value : expected.values()) {
            largest = Math.max(largest, Math.abs(value));
        }
        assertThat(actual.shape()).isEqualTo(expected.shape());
        assertThat(actual.values()).containsExactly(expected.values(), within(1e-4f * largest));
    }

    private static Map<String, Array> reference(String name) throws IOException {
        try (InputStream in =
                Files.newInputStream(Path.of(System.getProperty("raven.reference"), "models", name + ".safetensors"))) {
            return Safetensors.read(in);
        }
    }
}
