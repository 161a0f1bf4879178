package org.ravenstream.lab.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

class SweepTest {
    private static final String CLEAN = """
        grid:
          model: [set-model, dit-tiny]
          per-rule: [400, 40000]
          seed: [0, 1]
        settings:
          rate: 0.0001
        only:
          dit-tiny:
            recipes:
              - ddim:steps=5,10
        """;

    private static final Map<String, ImportedSpec> PGM = Map.of(
            "interpolation",
            new ImportedSpec("0".repeat(16), 1_200_000, 20_000, 200_000),
            "attrs.pairs",
            new ImportedSpec("1".repeat(16), 1_200_000, 20_000, 200_000),
            "untrainable",
            new ImportedSpec("2".repeat(16), 0, 0, 5));

    @TempDir
    Path folder;

    @Test
    void eachCombinationIsARunAndEqualDataIsShared() throws IOException {
        Sweep sweep = read(CLEAN);
        assertThat(sweep.runs())
                .extracting(run -> run.request().getName())
                .hasSize(8)
                .startsWith("s/set-model/per-rule=400/seed=0")
                .endsWith("s/dit-tiny/per-rule=40000/seed=1");
        assertThat(sweep.runs())
                .extracting(run -> run.request().getSettings().get("recipes.1.steps"))
                .containsExactly(null, null, null, null, "5,10", "5,10", "5,10", "5,10");
        assertThat(sweep.datasets()).isEqualTo(2);
        assertThat(sweep.diskBytes())
                .isLessThan(sweep.runs().stream().mapToLong(RunPlan::diskBytes).sum() / 2);
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameRuns() throws IOException {
        String messy = "\uFEFF" + """
        # mine

        GRID:
          Seed: [0, 1]

          per_rule: [4e2, 40_000, 400]
          Model: [Set-Model, DIT_TINY]
        Settings:
          Rate: 1e-4
        recipes:
        only:
          DiT-tiny:
            Recipes: DDIM:Steps=5,10

        """.replace("\n", "\r\n");
        assertThat(read(messy).runs())
                .extracting(RunPlan::request)
                .isEqualTo(read(CLEAN).runs().stream().map(RunPlan::request).toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "settings: | setings: | line 5: a sweep has no key 'setings' here; did you mean settings?",
                "per-rule: | per-rul: | line 3: this model has no setting 'per-rul'; did you mean per-rule?",
                "model: | models: | line 2: there is no setting 'models'; did you mean model?",
                "set-model | set-modle | line 2: there is no model 'set-modle'; did you mean set-model?",
                "steps=5 | stepz=5 | line 10, ddim, stepz: this model has no setting",
                "[0, 1] | [] | line 4: seed has no values",
                "rate: 0.0001 | a: &a [*a, *a] | aliases"
            })
    void aMistakeIsRefusedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(CLEAN.replace(right, wrong)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aGridOrAValuePastItsLimitIsRefused() {
        String digits = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";
        assertThatThrownBy(() -> read("grid:\n  model: set-model\n"
                        + IntStream.range(0, 30)
                                .mapToObj(i -> "  k" + i + ": " + digits + "\n")
                                .collect(joining())))
                .hasMessageContaining("over 500 runs");
        assertThatThrownBy(() -> read("name: &a " + "x".repeat(9000)
                        + "\ngrid:\n  model: set-model\nsettings:\n  held-out: [" + "*a,".repeat(50_000) + "]"))
                .hasMessageContaining("over 10000 characters");
    }

    @ParameterizedTest
    @CsvSource({
        "laptop, 12",
        "one-object, 3",
        "learning, 3",
        "dataset-size, 24",
        "orders, 18",
        "table-1, 10",
        "tables-2-3, 7",
        "table-4, 4",
        "samplers, 3",
        "inpainting, 3",
        "probes, 3",
        "scaling, 36",
        "arii-pgm-inferrers, 4",
        "arii-pgm-reasoner, 2",
        "arii-pgm-sran, 4",
        "arii-inferrers, 21",
        "arii-reasoner, 14",
        "arii-sran, 14",
        "arii-laptop, 6",
        "figure-2, 4",
        "i-raven, 2",
        "i-raven-controls, 3",
        "i-raven-inferrers, 9",
        "i-raven-reasoner, 3",
        "i-raven-sran, 6",
        "i-raven-unseen, 27",
        "i-raven-untrained, 1"
    })
    void theShippedSweepsPlan(String name, int runs) throws IOException {
        assertThat(Sweep.read(Path.of(System.getProperty("raven.root"), "sweeps", name + ".yaml"), () -> PGM)
                        .runs())
                .hasSize(runs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table-1", "tables-2-3", "table-4", "samplers", "inpainting", "probes", "scaling"})
    void thePapersSweepsAskForItsCodesBehaviour(String name) throws IOException {
        for (RunPlan run : Sweep.read(Path.of(System.getProperty("raven.root"), "sweeps", name + ".yaml"), () -> PGM)
                .runs()) {
            String family = run.request().getModel().replaceFirst("-.*", "");
            assertThat(run.request().getSettings())
                    .containsEntry("replace-nan-gradients", String.valueOf(family.equals("edm")));
            for (SampleOrder order : run.request().getOrders()) {
                Recipe recipe = order.getRecipe();
                if (family.equals("dit") && recipe.getSettings().containsKey("clip")) {
                    assertThat(recipe.getSettings()).containsEntry("clip", "-1..1");
                }
                if (Set.of("repaint", "ddnm").contains(recipe.getSolver())) {
                    assertThat(recipe.getSettings())
                            .containsEntry("hidden", "each-row")
                            .containsEntry("criterion", "own-rule");
                }
            }
        }
    }

    @Test
    void theSweepOfRegimesTakesEachImportOnce() throws IOException {
        Map<String, ImportedSpec> regimes = Maps.toMap(
                Splitter.on(' ')
                        .split(
                                "neutral interpolation extrapolation attrs.pairs attr.rel.pairs attr.rels attrs.line.type attrs.shape.color"),
                name -> new ImportedSpec("%016x".formatted(name.hashCode()), 1_200_000, 20_000, 200_000));

        assertThat(Sweep.read(Path.of(System.getProperty("raven.root"), "sweeps/arii-pgm-regimes.yaml"), () -> regimes)
                        .runs())
                .extracting(run -> run.request().getDataset())
                .containsExactlyElementsOf(
                        regimes.values().stream().map(ImportedSpec::id).toList());
    }

    @Test
    void aDatasetsNameStandsForItsPuzzlesAndBoundsTheCounts() throws IOException {
        RunRequest run = read("grid: {model: arii, dataset: interpolation}")
                .runs()
                .get(0)
                .request();

        assertThat(run.getDataset()).isEqualTo("0".repeat(16));
        assertThat(run.getOrders())
                .extracting(order -> order.getRecipe().getSettings().get("split") + " " + order.getCount())
                .containsExactly("validation 20000", "validation 20000", "test 20000", "test 200000");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "model: arii, dataset: interpolaton | did you mean interpolation?",
                "model: arii, dataset: untrainable | has no training puzzles",
                "model: dit-tiny, dataset: interpolation | learns from matrices",
                "model: arii, per-rule: 4 | no setting 'per-rule'",
                "model: arii, data.configuration: 4x4 | there is no configuration '4x4'",
                "model: arii, dataset: interpolation, data.configuration: 2x2 | applies only to generated puzzles",
                "model: arii, generate.count: 4 | has no solver for this task"
            })
    void dataThatDoesNotFitItsModelIsRefused(String grid, String message) {
        assertThatThrownBy(() -> read("grid: {" + grid + "}"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    private Sweep read(String text) throws IOException {
        return Sweep.read(Files.writeString(folder.resolve("s.yaml"), text), () -> PGM);
    }
}
