package org.ravenstream.trainer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.twin.Rehearsal;

class TrainerTest {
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
    private String trainer;

    @BeforeEach
    void start() throws IOException {
        store = DirectoryStore.open(folder);
        rehearsal.seal(DATA, Split.TRAIN);
        trainer = rehearsal.start(new Trainer(rehearsal.log(), store, Device.CPU, folder), Role.TRAINER);
    }

    @AfterEach
    void stop() {
        rehearsal.close();
    }

    @Test
    void eachCheckpointIsAnnouncedWithItsFilesAndTheCurveReachesTheEnd() throws IOException {
        TrainedRun run = assign(request("a", 0, 5, 12));
        rehearsal.await("the end", run::isTrained);

        assertThat(run.checkpoints()).containsOnlyKeys(0L, 5L, 12L);
        for (Manifest checkpoint : run.checkpoints().values()) {
            assertThat(store.isIntact(checkpoint.getWeights())).isTrue();
        }
        assertThat(rehearsal.read(Topics.PROGRESS))
                .extracting(Progress::getStep)
                .isSorted()
                .contains(5L)
                .endsWith(12L);
    }

    @Test
    void pointsThatAreWrittenTogetherAllArrive() {
        rehearsal.await("the end", assign(request("a", 0, 45))::isTrained);

        assertThat(rehearsal.read(Topics.PROGRESS))
                .extracting(Progress::getStep)
                .isSorted()
                .doesNotHaveDuplicates()
                .contains(10L, 20L, 30L, 40L, 45L);
    }

    @Test
    void anAttemptThatEndsBetweenCheckpointsStillPublishesItsLastPoints() {
        Model model = Models.create(MODEL, SETTINGS);
        MatrixSet data = MatrixSet.unlabelled(DATA.matrices(Split.TRAIN).toList());

        try (Learner learner = new Learner(model, SETTINGS, data, Learner.untrained(model, SETTINGS), Device.CPU);
                ProgressReporter progress = new ProgressReporter(rehearsal.log(), "cut-short", 1)) {
            while (learner.step() < 35) {
                learner.advance();
                progress.record(learner);
            }
        }

        assertThat(rehearsal.read(Topics.PROGRESS))
                .extracting(Progress::getStep)
                .contains(10L, 20L, 30L);
    }

    @Test
    void aFullStoreHoldsARunUpUntilItIsPausedAndTheNextAttemptEndsAsAnUndisturbedOne() throws IOException {
        Files.createFile(Files.createDirectories(folder.resolve("stuck/1")).resolve("5"));
        TrainedRun stuck = assign(request("stuck", 0, 3, 5, 8, 12));
        rehearsal.await(
                "the step after the blocked one",
                () -> rehearsal.live().status(stuck).step() == 8);

        rehearsal.publish(RunEvents.paused(stuck.id()));
        rehearsal.await("the release", () -> stuck.trainer().isEmpty());
        assertThat(stuck.latest().orElseThrow().getStep()).isEqualTo(3);

        rehearsal.publish(RunEvents.resumed(stuck.id()));
        rehearsal.await("the end", assign(stuck)::isTrained);
        TrainedRun whole = assign(request("whole", 0, 3, 5, 8, 12));
        rehearsal.await("the other's end", whole::isTrained);
        assertThat(digests(stuck)).hasSize(5).isEqualTo(digests(whole));
    }

    @Test
    void aStopSavesTheStepAndHandsTheRunBack() {
        TrainedRun run = assign(request("long", 0, 1_000_000));
        rehearsal.await("some steps", () -> rehearsal.live().status(run).step() > 0);

        rehearsal.stop();

        assertThat(run.trainer()).isEmpty();
        assertThat(run.latest().orElseThrow().getStep()).isPositive();
        assertThat(run.checkpoints()).containsOnlyKeys(0L);
    }

    @Test
    void aRunThatCannotBeTrainedFailsAndTheNextOneIsTrained() {
        TrainedRun unknown =
                assign(rehearsal.request("unknown", "no-such-model", Map.of(), DATA, List.of(0L, 1L), List.of()));
        rehearsal.await("the failure", () -> unknown.failure().isPresent());

        assertThat(unknown.failure().orElseThrow()).contains("no-such-model");
        rehearsal.await("the next run", assign(request("next", 0, 1))::isTrained);
    }

    @Test
    void aDeletedRunIsLetGo() {
        TrainedRun run = assign(request("doomed", 0, 1_000_000));
        rehearsal.await("its start", () -> run.latest().isPresent());

        rehearsal.publish(RunEvents.deleted(run.id()));

        rehearsal.await("the release", () -> run.trainer().isEmpty());
        assertThat(run.latest().orElseThrow().getStep()).isZero();
    }

    private TrainedRun request(String name, long... steps) {
        return rehearsal.request(name, MODEL, SETTINGS.values(), DATA, Longs.asList(steps), List.of());
    }

    private TrainedRun assign(TrainedRun run) {
        rehearsal.publish(RunEvents.assigned(run.id(), run.attempt() + 1, trainer, 0, 0));
        return run;
    }

    private static List<String> digests(TrainedRun run) {
        return run.checkpoints().values().stream()
                .map(checkpoint -> checkpoint.getWeights().getDigest())
                .toList();
    }
}
