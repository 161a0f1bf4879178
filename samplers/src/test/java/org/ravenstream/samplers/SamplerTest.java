package org.ravenstream.samplers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.training.Learner;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Job;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.Jobs;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.StoredFile;
import org.ravenstream.twin.Rehearsal;

class SamplerTest {
    private static final int SHARD = 4;
    private static final Recipe GENERATE = recipe(Task.GENERATE, "autoregressive");
    private static final Recipe COMPLETE = recipe(Task.COMPLETE, "random");
    private static final MatrixSpec DATA = new MatrixSpec(0, 2, RuleSet.DEFAULT_HELD_OUT, 1);
    private static final String MODEL = "gpt2-tiny";
    private static final Settings SETTINGS = Models.resolve(
            MODEL,
            List.of(),
            Map.of("width", "3", "depth", "1", "batch", "2", "head", "independent").entrySet().stream()
                    .map(setting -> new Assignment(setting.getKey(), setting.getValue(), "test"))
                    .toList());

    private final Rehearsal rehearsal = new Rehearsal();

    @TempDir
    Path folder;

    private CheckpointStore store;
    private String sampler;
    private Run run;
    private StoredFile weights;

    @BeforeEach
    void startOnACheckpoint() throws IOException {
        store = DirectoryStore.open(folder);
        List<SampleOrder> orders = Stream.of(GENERATE, COMPLETE)
                .map(recipe -> new SampleOrder(recipe, 1, List.of(), 2 * SHARD))
                .toList();
        run = rehearsal.request("a", MODEL, SETTINGS.values(), DATA, List.of(0L, 1L), orders);
        rehearsal.seal(DATA, Split.TEST);
        weights = store.put(
                "a/1/0/weights.safetensors",
                out -> Safetensors.write(
                        Learner.untrained(Models.create(MODEL, SETTINGS), SETTINGS)
                                .weights(),
                        Map.of(),
                        out));
        rehearsal.publish(RunEvents.assigned("a", 1, "trainer", 0, 0));
        rehearsal.publish(RunEvents.checkpoint(new Manifest("a", 1, 0L, weights, weights, weights)));
        sampler = rehearsal.start(new Sampler(rehearsal.log(), store, Device.CPU, folder), Role.SAMPLER);
    }

    @AfterEach
    void stop() {
        rehearsal.close();
    }

    @Test
    void aShardDependsOnItsNumberAndNotOnItsAttempt() {
        perform(GENERATE, 0, 1);
        perform(GENERATE, 1, 1);
        rehearsal.log().publish(Topics.JOBS, new JobId("a", GENERATE.getId(), 0, 0).refused(1, "once more"));
        perform(GENERATE, 0, 2);

        List<List<Matrix>> shards = rehearsal.read(Topics.SAMPLES).stream()
                .map(shard -> Matrix.unpack(shard.getMatrices()))
                .toList();
        assertThat(shards).hasSize(3).allMatch(shard -> shard.size() == SHARD);
        assertThat(shards.get(0)).isEqualTo(shards.get(2)).doesNotContainAnyElementsOf(shards.get(1));
    }

    @Test
    void aShardOfCompletionsAnswersItsOwnTestPuzzles() {
        perform(COMPLETE, 1, 1);

        Completions shard = rehearsal.read(Topics.COMPLETIONS).get(0);
        assertThat(Matrix.unpack(shard.getPuzzles()))
                .isEqualTo(DATA.matrices(Split.TEST).skip(SHARD).limit(SHARD).toList());
        assertThat(shard.getRules()).containsExactly(4, 5, 6, 7);
        assertThat(shard.getPanels().remaining()).isEqualTo(SHARD * Matrix.PANEL_CELLS);
    }

    @Test
    void aCorruptCheckpointFailsItsJobAndWritesNoShardUntilItIsMended() throws IOException {
        Path file = folder.resolve(weights.getLocation());
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, 100));

        assertThat(perform(GENERATE, 0, 1).failure(run).orElseThrow()).contains("is corrupt");
        assertThat(rehearsal.read(Topics.SAMPLES)).isEmpty();

        Files.write(file, whole);
        assertThat(perform(GENERATE, 1, 1).isDone()).isTrue();
    }

    /** Assigns a job, and waits for its outcome. */
    private Job perform(Recipe recipe, int shard, int attempt) {
        JobId id = new JobId("a", recipe.getId(), 0, shard);
        Jobs jobs = rehearsal.live().state().jobs();
        rehearsal.live().readThrough(rehearsal.log().publish(Topics.JOBS, id.assigned(attempt, sampler, 0, 0, 0)));
        rehearsal.await("the outcome", () -> jobs.get(id).openAssignment().isEmpty());
        return jobs.get(id);
    }

    private static Recipe recipe(Task task, String solver) {
        return new Recipe(task.label(), task.label(), solver, Map.of(), "raw", 0L, SHARD, false);
    }
}
