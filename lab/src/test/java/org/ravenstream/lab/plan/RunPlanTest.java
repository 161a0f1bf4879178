package org.ravenstream.lab.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.StoredFile;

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
    void aPresetsOwnConfigurationsAreADefaultThatImportedPuzzlesReplace() {
        ImportedSpec real = new ImportedSpec("0123456789abcdef", 6, 2, 2);
        List<Assignment> given = ChoiceDataSettings.resolveName(
                "arii-small", List.of(new Assignment("dataset", "real", "")), () -> Map.of("real", real));

        assertThat(plan("arii-small").getSettings()).containsEntry("data.configuration", "all");
        assertThat(plan("arii-tiny").getSettings()).containsEntry("data.configuration", "center");
        assertThat(plan("arii-small", given.toArray(Assignment[]::new)).getDataset())
                .isEqualTo(real.id());
        assertThatThrownBy(() -> plan("arii-small", given.get(1), new Assignment("data.unseen", "dark-colours", "")))
                .hasMessageContaining("data.unseen applies only to generated puzzles");
    }

    @Test
    void eachRegimeAndKindOfCandidateIsADatasetOfItsOwn() {
        assertThat(Stream.of(
                                "data.unseen=nothing",
                                "data.unseen=odd-colours",
                                "data.unseen=size-arithmetic",
                                "data.distractors=one-change")
                        .map(text -> text.split("=", 2))
                        .map(pair -> RunPlan.of("a", "arii-tiny", List.of(new Assignment(pair[0], pair[1], "")))))
                .allSatisfy(plan -> assertThat(DatasetRequests.idOf(plan.dataset()))
                        .isEqualTo(plan.request().getDataset()))
                .extracting(plan -> plan.request().getDataset())
                .doesNotHaveDuplicates();
    }

    @Test
    void aForkOntoImportedPuzzlesLeavesTheGeneratorsSettingsBehind() {
        RunRequest parent = plan("arii-tiny", new Assignment("data.configuration", "all", ""));
        ImportedSpec real = new ImportedSpec("0123456789abcdef", 6, 2, 2);
        List<Assignment> given = ChoiceDataSettings.resolveName(
                "arii-tiny", List.of(new Assignment("dataset", "real", "")), () -> Map.of("real", real));

        assertThat(fork(parent, List.of(), given.toArray(Assignment[]::new)).getDataset())
                .isEqualTo(real.id());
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
                RunRequest.newBuilder(published).setName("old").setChosen(null).build()));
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

    @Test
    void aSettingThatIsNewerThanARunCannotBeGivenToIt() {
        List<Assignment> fewer = List.of(new Assignment("rules", "0-6", ""));
        Run trained = withoutRules(plan("dit-tiny"));
        Run imported = withoutRules(ImportPlan.request("name", Optional.empty(), List.of()));

        RunPlan.of("name", "dit-tiny", List.of()).checkSameAs(trained);
        ImportPlan.continued(imported, Optional.empty(), List.of());

        assertThatThrownBy(() -> RunPlan.of("name", "dit-tiny", fewer).checkSameAs(trained))
                .hasMessageContaining("rules=unset, not 0");
        assertThatThrownBy(() -> ImportPlan.continued(imported, Optional.empty(), fewer))
                .hasMessageContaining("rules=unset");
    }

    private static Run withoutRules(RunRequest request) {
        Runs runs = new Runs();
        runs.apply(RunEvents.requested(
                "id",
                RunRequest.newBuilder(request)
                        .setSettings(Maps.filterKeys(request.getSettings(), key -> !key.equals("rules")))
                        .setChosen(null)
                        .build()));
        return runs.withId("id").orElseThrow();
    }

    @Test
    void aForksRecipesFollowItsChangesButForWhatWasChosen() {
        RunRequest parent = plan("dit-tiny", new Assignment("generate.weights", "averaged", ""));

        RunRequest fork = fork(parent, List.of(), new Assignment("sample.weights", "raw", ""));

        assertThat(parent.getSettings()).containsEntry("complete.weights", "averaged");
        assertThat(fork.getSettings())
                .containsEntry("generate.weights", "averaged")
                .containsEntry("complete.weights", "raw");
        assertThat(fork.getChosen()).containsExactly("generate.weights", "sample.weights");
    }

    @Test
    void aForkOfARunThatRecordedNoChoicesKeepsWhatIsUnusual() {
        RunRequest parent = RunRequest.newBuilder(plan("dit-tiny", new Assignment("generate.seed", "7", "")))
                .setChosen(null)
                .build();

        RunRequest fork = fork(parent, List.of(), new Assignment("sample.seed", "3", ""));

        assertThat(fork.getSettings()).containsEntry("generate.seed", "7").containsEntry("complete.seed", "3");
    }

    @Test
    void aForksOwnRecipesReplaceAllOfItsParentsAndANewSolverOnlyOne() throws IOException {
        RunRequest parent = new Request(
                        "a", "dit-tiny", List.of(), List.of("ddim:steps=7", "heun"), Optional.empty(), Hints.NONE)
                .plan(Map::of)
                .request();

        assertThat(fork(parent, List.of("ddpm")).getSettings())
                .containsEntry("recipes.1.solver", "ddpm")
                .doesNotContainKey("recipes.2.solver");
        assertThat(fork(parent, List.of(), new Assignment("recipes.1.solver", "ddpm", ""))
                        .getSettings())
                .containsEntry("recipes.2.solver", "heun")
                .doesNotContainEntry("recipes.1.steps", "7");
    }

    private static RunRequest fork(RunRequest parent, List<String> recipes, Assignment... given) {
        Runs runs = new Runs();
        runs.apply(RunEvents.requested("id", parent));
        StoredFile file = new StoredFile("id/1/0/weights.safetensors", "", 1L);
        Manifest checkpoint = new Manifest("id", 1, 0L, file, file, file);
        return Lineage.fork(runs.withId("id").orElseThrow(), checkpoint, "fork", List.of(given), recipes)
                .request();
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
