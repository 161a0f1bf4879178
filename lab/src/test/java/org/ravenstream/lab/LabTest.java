package org.ravenstream.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.lab.export.ExportKind;
import org.ravenstream.lab.export.ExportRequest;
import org.ravenstream.lab.export.RunWeights;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.lab.plan.ReplayPlan;
import org.ravenstream.lab.plan.Request;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;

/** A program's view of a lab, on the embedded broker. The tests share one finished run. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LabTest {
    private static final List<Assignment> TINY = settings(
            "width=3 depth=1 head=independent batch=2 steps=4 checkpoint.first=2 data.test-per-rule=1 sample.shard-size=8"
                    + " generate.count=8 generate.final-count=16 complete.count=0 complete.final-count=0");

    private Path folder;
    private Lab lab;
    private RunView trained;

    @BeforeAll
    void train(@TempDir Path directory) throws IOException {
        folder = directory;
        lab = Lab.open(folder.resolve("data"));
        trained = lab.submit(new Request("a", "gpt2-tiny", TINY, List.of(), Optional.empty(), Hints.NONE)
                        .with("per-rule", 2))
                .await(Devices.CPU);
    }

    @AfterAll
    void stopTheBroker() throws IOException {
        lab.close();
        ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("data/embedded/server.pid"))))
                .ifPresent(broker -> {
                    broker.destroyForcibly();
                    broker.onExit().join();
                });
    }

    @Test
    void aSubmittedRunIsTrainedAndItsFiguresCountItsSamples() {
        List<Matrix> samples =
                lab.run("a").results(Optional.empty(), Optional.empty()).drawn(Task.GENERATE);
        ConsistencyCounts counts = new ConsistencyCounts();
        samples.forEach(counts::add);

        assertThat(trained.status().state()).isEqualTo(RunStatus.State.FINISHED);
        assertThat(trained.readings(BuiltIn.VALID)).extracting(Reading::step).containsExactly(0L, 2L, 4L);
        assertThat(samples).hasSize(16);
        assertThat(trained.newest(BuiltIn.WELL_FORMED).orElseThrow().figure().getCount())
                .isEqualTo(counts.wellFormedSlots());
    }

    @Test
    void aRunsWeightsComeWithTheirNetworkAndItsInputs() throws IOException {
        RunWeights weights = lab.run("a").weights(Optional.empty(), Optional.empty());
        Path file = folder.resolve("inputs.safetensors");
        weights.encode(MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(2).toList(), file);

        assertThat(weights.step()).isEqualTo(4);
        assertThat(weights.describe()).containsEntry("model", "gpt2-tiny");
        assertThat(weights.describe().get("outputs")).asString().contains("colour_logits");
        try (InputStream in = Files.newInputStream(file)) {
            assertThat(Safetensors.read(in).get("slots").shape()).containsExactly(2, 81, 3);
        }
    }

    @Test
    void theSamePlanGivesTheSameRunAndAClashSubmitsNoneOfItsPlans() throws IOException {
        assertThat(lab.submit(plan("a", "per-rule=2")).run().id()).isEqualTo(trained.id());

        assertThatThrownBy(() -> lab.submit(List.of(plan("b", "per-rule=2"), plan("a", "per-rule=3"))))
                .hasMessageContaining("per-rule=2, not 3");
        assertThat(lab.live().state().runs().named("b")).isEmpty();
    }

    @Test
    void aReplayThatIsCancelledLeavesItsRunFinished() {
        RunHandle run = lab.run("a");
        run.replay(ReplayPlan.of(
                run.run(),
                List.of(),
                Optional.empty(),
                Optional.of("32"),
                new Checkpoints(List.of("2"), 0, Long.MAX_VALUE, 1)));
        assertThat(run.view().status().backlog()).isEqualTo(3);

        assertThat(run.cancelReplays()).isTrue();

        assertThat(run.state()).isEqualTo(RunStatus.State.FINISHED);
        assertThat(run.cancelReplays()).isFalse();
    }

    @Test
    void aForkHasItsOwnCopyAndNoNameIsTakenTwice() throws IOException {
        RunHandle fork = lab.run("a").fork("fork", Optional.of("2"), settings("steps=6"), List.of());
        fork.note("from step 2");

        assertThatThrownBy(() -> fork.rename("a")).hasMessageContaining("there is a run 'a' already");
        assertThatThrownBy(() -> fork.extend(new Assignment("steps", "8", "test")))
                .hasMessageContaining("has not reached step 6");
        assertThat(fork.view())
                .extracting(RunView::name, RunView::parent, RunView::note)
                .containsExactly("fork", Optional.of("a"), "from step 2");
        assertThat(lab.workspace().openStore().list(fork.run().id())).hasSize(3);
        assertThat(lab.live().state().runs().reservations()).isEmpty();
    }

    @Test
    void aRunsNameWinsOverASweepsAndADeleteTakesOnlyTheRunsThatWereFound() throws IOException {
        lab.submit(List.of(plan("a/1", "per-rule=2"), plan("a/2", "per-rule=2"), plan("ab/1", "per-rule=2")));
        assertThat(lab.group("a").describe()).isEqualTo("the run 'a'");
        assertThat(lab.group("ab").describe()).isEqualTo("the one run of the sweep 'ab'");
        assertThatThrownBy(() -> lab.run("ab")).hasMessageContaining("but a sweep");
        RunGroup sweep = lab.group("a/");

        sweep.pause();
        assertThat(sweep.states()).containsExactly("a/1: paused, step 0/4", "a/2: paused, step 0/4");
        assertThat(sweep.resume()).noneMatch(run -> run.run().isPaused());
        lab.submit(plan("a/3", "per-rule=2"));
        sweep.delete();

        assertThat(lab.live().views())
                .extracting(RunView::name)
                .contains("a", "a/3", "ab/1")
                .doesNotContain("a/1", "a/2");
    }

    @Test
    void anExportOfAHalfDoneStudyWritesWhatThereIsAndThenFails() throws IOException {
        lab.submit(plan("half/1", "per-rule=2"));
        Path out = Files.createDirectory(folder.resolve("half"));
        Map<ExportKind, Path> paths = new EnumMap<>(
                Map.of(ExportKind.WEIGHTS, out.resolve("w.safetensors"), ExportKind.METRICS, out.resolve("m.csv")));
        ExportRequest request = new ExportRequest(paths, Optional.empty(), Optional.empty(), Optional.empty(), false);

        assertThatThrownBy(() -> lab.export(List.of("half", "a"), request))
                .hasMessageContaining("1 of 3 exports were not written");

        assertThat(out.toFile().list()).containsExactlyInAnyOrder("w-a.safetensors", "m.csv");
    }

    @Test
    void aTrainingFileThatIsRefusedLateLeavesNoDataset() throws IOException {
        Path file = folder.resolve("late.npy");
        MatrixWriter.write(
                file, Layout.GRID, 3, MatrixSpec.DEFAULT.matrices(Split.TRAIN).iterator());
        RunPlan plan = new Request("a", "gpt2-tiny", TINY, List.of(), Optional.of(file), Hints.NONE).plan(Map::of);

        // Another command may take the name after the first check.
        assertThatThrownBy(() ->
                        lab.submission().onTrainingSet(plan.trainingSet(), plan.dataset(), () -> lab.submit(plan)))
                .hasMessageContaining("exists with other settings");

        assertThat(lab.live().state().datasets().removed())
                .containsExactly(plan.request().getDataset());
        assertThat(lab.workspace().log().has(Topics.matrices(plan.request().getDataset())))
                .isFalse();
    }

    private static RunPlan plan(String name, String more) {
        return RunPlan.of(
                name,
                "gpt2-tiny",
                Stream.concat(TINY.stream(), settings(more).stream()).toList());
    }

    private static List<Assignment> settings(String pairs) {
        return Splitter.on(' ').withKeyValueSeparator('=').split(pairs).entrySet().stream()
                .map(pair -> new Assignment(pair.getKey(), pair.getValue(), "test"))
                .toList();
    }
}
