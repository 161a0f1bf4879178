package org.ravenstream.lab.plan;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.state.JobPlan;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.StoredFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class RunPlanTest {
    @TempDir
    Path folder;

    @Test
    void checkpointsAreLogSpacedEarlyAndThenEven() {
        assertThat(plan("set-model", new Assignment("steps", "1000", "")).getCheckpointSteps())
                .containsExactly(0L, 50L, 100L, 200L, 400L, 800L, 1000L);
        assertThat(plan("set-model", new Assignment("steps", "1", "")).getCheckpointSteps())
                .containsExactly(0L, 1L);
    }

    @Test
    void everyPresetsLastCheckpointGetsAtLeast2048Samples() {
        assertThat(Models.names())
                .filteredOn(model -> Models.domain(model) == Domain.MATRICES)
                .hasSize(21)
                .allSatisfy(model -> {
                    Runs runs = new Runs();
                    runs.apply(RunEvents.requested("id", plan(model)));
                    Run run = runs.withId("id").orElseThrow();
                    Recipe recipe = run.plan().firstRecipe(Task.GENERATE).orElseThrow();

                    assertThat(run.plan().shards(recipe, run.steps()) * recipe.getShardSize())
                            .isGreaterThanOrEqualTo(2048);
                });
    }

    @Test
    void aConfigFileAsPeopleSaveItGivesTheCleanResult() throws IOException {
        String clean = "steps: 40000\nheld-out: 1,2\nsample.weights: raw\nrate: 0.0001\n";
        String saved =
                "\uFEFF# mine\r\n\r\nSteps: 40_000\r\nheld_out: [2, 1]\r\nsample:\r\n  weights: RAW\r\nrate: 1e-4";

        assertThat(planFrom(saved)).isEqualTo(planFrom(clean)).isNotEqualTo(planFrom(""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "steps: 5\\nbtach: 3 | line 2: this model has no setting 'btach'; did you mean batch?",
                "steps: 5\\nSteps: 6 | line 2: Steps is set twice",
                "steps=5 | line 1: this is not a setting",
                "steps: [5 | write YAML lines like",
                "a: &a {b: *a} | aliases"
            })
    void aBadConfigFileIsRefusedWithItsLine(String content, String message) {
        assertThatThrownBy(() -> planFrom(content.replace("\\n", "\n")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aForkOntoImportedPuzzlesLeavesTheGeneratorsSettingsBehind() {
        Runs runs = new Runs();
        runs.apply(RunEvents.requested("id", plan("arii-tiny", new Assignment("data.configuration", "all", ""))));
        StoredFile file = new StoredFile("id/1/0/weights.safetensors", "", 1L);
        Manifest checkpoint = new Manifest();
        checkpoint.put("weights", file);
        checkpoint.put("averaged", file);
        ImportedSpec real = new ImportedSpec("0123456789abcdef", 6, 2, 2);
        List<Assignment> given = ChoiceDataSettings.resolveName(
                "arii-tiny", List.of(new Assignment("dataset", "real", "")), () -> Map.of("real", real));

        assertThat(Lineage.fork(runs.withId("id").orElseThrow(), checkpoint, "fork", given)
                        .dataset())
                .isEqualTo(real);
    }

    @Test
    void onlyAnAnswersSplitSettingChoosesASplitOfTheDataset() {
        Recipe answering = plan("arii-tiny").getOrders().get(0).getRecipe();

        assertThat(Task.splitFor(answering)).contains(Split.VALIDATION);
        assertThat(Task.splitFor(
                        Recipe.newBuilder(answering).setTask("generate").build()))
                .isEmpty();
        assertThat(Task.splitFor(
                        Recipe.newBuilder(answering).setTask("complete").build()))
                .contains(Split.TEST);
    }

    @Test
    void aStoredRunKeepsThePapersDefectsAndItsCommandStillResumesIt() {
        RunRequest published = plan(
                "edm-x1",
                new Assignment("replace-nan-gradients", "true", ""),
                new Assignment("complete.hidden", "each-row", ""));
        Runs runs = new Runs();
        runs.apply(RunEvents.requested("new", published));
        runs.apply(RunEvents.requested(
                "old",
                RunRequest.newBuilder(published)
                        .setName("old")
                        .setSettings(Maps.filterKeys(published.getSettings(), key -> !key.equals("rules")))
                        .build()));
        Run old = runs.withId("old").orElseThrow();
        RunPlan usual = RunPlan.of("name", "edm-x1", List.of());

        usual.checkSameAs(old);

        assertThat(usual.request().getSettings())
                .containsEntry("replace-nan-gradients", "false")
                .containsEntry("complete.hidden", "last");
        assertThatThrownBy(() -> usual.checkSameAs(runs.withId("new").orElseThrow()))
                .hasMessageContaining("complete.hidden=each-row");
        assertThatThrownBy(() -> RunPlan.of("old", "edm-x1", List.of(new Assignment("complete.hidden", "last", "")))
                        .checkSameAs(old))
                .hasMessageContaining("complete.hidden=each-row, not last");
    }

    private RunRequest planFrom(String config) throws IOException {
        return plan(
                "set-model",
                ConfigFile.read(Files.writeString(folder.resolve("c.yaml"), config))
                        .toArray(Assignment[]::new));
    }

    private static RunRequest plan(String model, Assignment... given) {
        return RunPlan.of("name", model, List.of(given)).request();
    }
}
