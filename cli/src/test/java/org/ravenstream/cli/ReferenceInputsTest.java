package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.exchange.importing.LossFile;
import org.ravenstream.exchange.importing.StepFiles;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.ForeignWeights;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.files.ArrayFile;

/** Files as other people's programs write them. */
@EnabledIfSystemProperty(named = "raven.reference", matches = ".+", disabledReason = "no reference data")
class ReferenceInputsTest {
    private final Path inputs = Path.of(System.getProperty("raven.reference"), "inputs");

    @ParameterizedTest
    @CsvSource({
        "wandb-history, 5, 2499, 0.0385",
        "step-and-global, 6, 600, 0.1429",
        "split-column, 9, 900, 0.1",
        "pandas-nan, 4, 400, 0.25",
        "tag-value, 5, 500, 0.1667",
        "lightning, 6, 299, 0.2506",
        "wandb-chart, 4, 400, 0.2",
        "killed, 2, 200, 0.4",
        "totals, 3, 300, 0.3",
        "tensor-repr, 2, 200, 0.41"
    })
    void lossesNeedNoFlags(String name, int count, long step, double loss) throws IOException {
        List<LossFile.Point> points = losses(name);

        assertThat(points).hasSize(count).noneMatch(point -> Double.isNaN(point.value()));
        assertThat(Iterables.getLast(points))
                .extracting(LossFile.Point::step, LossFile.Point::value)
                .containsExactly(step, loss);
    }

    @ParameterizedTest
    @CsvSource({"validation-only, --loss-column", "two-seeds, --where seed=", "keras, --step-column epoch"})
    void orAreRefusedWithTheFlag(String name, String flag) {
        assertThatThrownBy(() -> losses(name)).hasMessageContaining(flag);
    }

    @ParameterizedTest
    @CsvSource({"uint8.npy, 70", "tensor_5000.pt, 20", "batches.pt, 70", "train_inputs.pt, 140"})
    void arraysAreReadWhole(String name, int matrices) throws IOException {
        JsonNode counts = Outcome.of("check", inputs.resolve(name), "--json").json();

        assertThat(List.of(counts.get("matrices").asInt(), counts.get("c3").asInt()))
                .containsOnly(matrices);
    }

    @ParameterizedTest
    @CsvSource({
        "0020000.pt, [20000]",
        "trainer/checkpoint-500/model.safetensors, [500]",
        "trainer, '[500, 1000]'",
        "authors, '[100, 200]'"
    })
    void stepsAreFound(String name, String steps) throws IOException {
        assertThat(files(name).keySet()).hasToString(steps);
    }

    @ParameterizedTest
    @CsvSource({"ema-no-dots, false", "ema-wrapper, false", "compiled-blocks, true"})
    void averagedWeightsAreTaken(String name, boolean hasOneNetwork) throws IOException {
        ForeignWeights weights = weights(name);

        assertThat(Arrays.equals(
                        weights.raw().get("x_embedder.proj.weight").values(),
                        weights.averaged().get("x_embedder.proj.weight").values()))
                .isEqualTo(hasOneNetwork);
    }

    @Test
    void whatWouldBeMisreadIsRefused() {
        assertThatThrownBy(() -> weights("heads")).hasMessageContaining("--set heads=4");
        assertThatThrownBy(() -> files("solver-steps")).hasMessageContaining("{step}");
        Outcome.of("check", inputs.resolve("memmap/quarter-filled.npy")).assertRefused(2, "still being filled");
    }

    private List<LossFile.Point> losses(String name) throws IOException {
        return new LossFile(inputs.resolve(name + ".csv"), Optional.empty(), Optional.empty(), Map.of())
                .read(false)
                .points();
    }

    private Map<Long, Path> files(String name) throws IOException {
        return new StepFiles("--samples", inputs.resolve(name), Optional.empty()).list();
    }

    private ForeignWeights weights(String name) throws IOException {
        Settings settings = Models.resolve(
                "dit-tiny", List.of(), List.of(new Assignment("width", "8", ""), new Assignment("depth", "1", "")));
        return ForeignWeights.of(
                ArrayFile.open(Iterables.getOnlyElement(files(name).values())),
                Models.create("dit-tiny", settings),
                List.of(),
                Optional.of("2"));
    }
}
