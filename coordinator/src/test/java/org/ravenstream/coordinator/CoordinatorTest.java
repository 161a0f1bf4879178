package org.ravenstream.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.state.Job;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.Heartbeat;
import org.ravenstream.schemas.events.JobEvent;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.SplitSeal;
import org.ravenstream.schemas.events.StoredFile;

/** Drives the coordinator's decisions with a clock and workers that the test controls. */
class CoordinatorTest {
    private static final DatasetEvent DATASET = DatasetRequests.of(MatrixSpec.DEFAULT);

    private final LogState state = LogState.empty();
    private final Set<String> republished = new HashSet<>();
    private final Map<String, List<String>> alive = new LinkedHashMap<>();
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");

    @BeforeEach
    void startACoordinator() {
        state.datasets().apply(DATASET);
        join("coordinator-1");
        join("command-1", Workers.ALL_RUNS);
        decide();
    }

    @Test
    void aReservationIsAbandonedOnlyOnceItsCommandIsKnownToBeGone() {
        state.runs().apply(RunEvents.reserved("half", "command-2"));
        decide();
        join("command-2");
        decide();
        assertThat(state.runs().abandoned()).isEmpty();

        die("command-2");
        decide();

        assertThat(state.runs().abandoned()).containsExactly("half");
    }

    @Test
    void aRunWaitsForItsSealAndThenForATrainerOfItsOwn() {
        TrainedRun first = request("a");
        TrainedRun second = request("b");
        join("trainer-1");
        assertThat(decide()).isEmpty();

        seal();
        decide();
        assertThat(first.trainer()).contains("trainer-1");
        assertThat(second.trainer()).isEmpty();

        state.runs().apply(RunEvents.finished("a", 1));
        decide();
        assertThat(second.trainer()).contains("trainer-1");
    }

    @Test
    void onlyRunsThatAreWantedAndNotPausedStart() {
        seal();
        die("command-1");
        join("command-2", "paused", "mine");
        List<TrainedRun> runs = List.of(request("theirs"), request("paused"), request("mine"));
        state.runs().apply(RunEvents.paused("paused"));
        join("trainer-1");
        join("trainer-2");
        decide();

        assertThat(runs).extracting(TrainedRun::attempt).containsExactly(0, 0, 1);
    }

    @Test
    void aReplayHasAPausedRunsJobsDoneAndLeavesItsTrainingAlone() {
        seal();
        TrainedRun run = withCheckpoints("a", 0);
        state.runs().apply(RunEvents.released("a", 1));
        state.runs().apply(RunEvents.paused("a"));
        join("command-replay", Workers.jobsOf(run));
        join("trainer-1");
        join("sampler-1");
        decide();

        assertThat(state.jobs().heldBy("sampler-1", state.runs())).isNotEmpty();
        assertThat(run.trainer()).isEmpty();
    }

    @Test
    void aCheckpointIsThinnedOnlyOnceEveryEvaluatorHasCountedIt() {
        Recipe recipe = new Recipe("recipe", "generate", "solver", Map.of(), "raw", 0L, 1, false);
        List<Long> steps = List.of(0L, 100L, 101L, 102L, 103L);
        state.runs()
                .apply(RunEvents.requested(
                        "a",
                        new RunRequest(
                                "a",
                                "m",
                                "d",
                                Map.of(),
                                steps,
                                false,
                                List.of(new SampleOrder(recipe, 1, List.of(), 1)),
                                0L,
                                0,
                                null,
                                false,
                                List.of())));
        state.runs().apply(RunEvents.assigned("a", 1, "trainer", 1, 0));
        steps.forEach(step -> state.runs().apply(RunEvents.checkpoint(manifest("a", 1, step))));
        TrainedRun run = (TrainedRun) state.runs().withId("a").orElseThrow();
        ScoredShards scored = new ScoredShards();
        for (String evaluator : BuiltIn.evaluatorsOf(Domain.MATRICES)) {
            assertThat(Thinning.decide(run, 1, scored)).isEmpty();
            steps.forEach(step -> scored.apply(
                    new Metrics("a", "recipe", "generate", step, evaluator, 1, 1, true, false, null, List.of())));
        }
        state.runs().apply(Thinning.decide(run, 1, scored).orElseThrow());
        assertThat(run.storedCheckpoints()).containsOnlyKeys(0L, 100L, 102L, 103L);
    }

    @Test
    void thinningKeepsALogSpacedSetOfAPaperRun() {
        List<Long> steps =
                LongStream.rangeClosed(0, 400).map(i -> 2500 * i).boxed().toList();
        assertThat(Thinning.kept(steps, 0)).hasSizeBetween(17, 22).contains(0L, 2500L, 5000L, 997_500L, 1_000_000L);
        assertThat(Thinning.kept(steps, 100)).contains(250_000L, 500_000L, 750_000L);
    }

    @Test
    void aRunWhoseCommandNamesADeviceWaitsForIt() {
        seal();
        join("command-gpu", "a");
        TrainedRun run = request("a");
        join("trainer-1");
        decide();
        assertThat(run.trainer()).isEmpty();

        join("trainer-gpu");
        join("sampler-1");
        decide();
        state.runs().apply(RunEvents.checkpoint(manifest("a", 1, 0)));
        decide();
        assertThat(run.trainer()).contains("trainer-gpu");
        assertThat(state.jobs().heldBy("sampler-1", state.runs())).isEmpty();

        join("sampler-gpu");
        decide();
        assertThat(state.jobs().heldBy("sampler-gpu", state.runs())).isNotEmpty();
    }

    @Test
    void anIdleGpuTrainsBeforeAnIdleCpu() {
        seal();
        join("trainer-1");
        join("trainer-gpu");
        TrainedRun run = request("a");
        decide();
        assertThat(run.trainer()).contains("trainer-gpu");
    }

    @ParameterizedTest
    @CsvSource({"cuda:0, 0", "cpu, 2"})
    void besideAGpuACpuDrawsOnlyForRunsThatACpuTrains(String trainedOn, int jobsForTheCpu) {
        seal();
        withCheckpoints("a", 0, 10, 20);
        state.runs().apply(RunEvents.started("a", 1, new AttemptStart("v", "e", trainedOn, 0L)));
        join("trainer-elsewhere");
        join("sampler-1");
        join("sampler-gpu");
        decide();
        assertThat(state.jobs().heldBy("sampler-gpu", state.runs()))
                .extracting(job -> job.id().step())
                .containsExactly(20L, 20L);
        assertThat(state.jobs().heldBy("sampler-1", state.runs())).hasSize(jobsForTheCpu);

        die("sampler-gpu");
        decide();
        assertThat(state.jobs().heldBy("sampler-1", state.runs())).isNotEmpty();
    }

    @Test
    void aRunThatKillsThreeTrainersFailsUntilItIsResumed() {
        seal();
        TrainedRun run = request("a");
        for (int attempt = 1; attempt <= 3; attempt++) {
            join("trainer-" + attempt);
            decide();
            assertThat(run.trainer()).contains("trainer-" + attempt);
            die("trainer-" + attempt);
        }
        join("trainer-4");
        decide();
        assertThat(run.failure())
                .hasValueSatisfying(reason -> assertThat(reason).contains("died 3 times"));

        state.runs().apply(RunEvents.resumed("a"));
        decide();
        assertThat(run.trainer()).contains("trainer-4");
    }

    @Test
    void aRunThatKeepsMakingProgressSurvivesAnyNumberOfDeaths() {
        seal();
        TrainedRun run = request("a");
        for (int attempt = 1; attempt <= 6; attempt++) {
            join("trainer-" + attempt);
            decide();
            state.runs().apply(RunEvents.resumePoint(manifest("a", attempt, attempt)));
            die("trainer-" + attempt);
        }
        assertThat(run.attempt()).isEqualTo(6);
        assertThat(run.failure()).isEmpty();
    }

    @Test
    void jobsGoAFewAtATimeRunsInTurnNewestCheckpointFirst() {
        withCheckpoints("a", 0, 10);
        withCheckpoints("b", 0);
        join("sampler-1");
        List<String> order = new ArrayList<>();
        for (decide(); !state.jobs().heldBy("sampler-1", state.runs()).isEmpty(); decide()) {
            assertThat(state.jobs().heldBy("sampler-1", state.runs()))
                    .hasSizeLessThanOrEqualTo(JobScheduler.JOBS_PER_SAMPLER);
            JobId job = state.jobs().heldBy("sampler-1", state.runs()).get(0).id();
            order.add(job.run() + job.step() + "." + job.shard());
            state.jobs().apply(job.done(1));
        }
        assertThat(order).containsExactly("a10.0", "b0.0", "a10.1", "b0.1", "a0.0", "a0.1");
    }

    @Test
    void onlyTheJobThatKillsSamplersFails() {
        TrainedRun run = withCheckpoints("a", 0);
        JobId guilty = new JobId("a", "recipe", 0, 0);
        for (int turn = 1; turn <= 5; turn++) {
            join("sampler-" + turn);
            decide();
            List<Job> held = state.jobs().heldBy("sampler-" + turn, state.runs());
            if (held.stream().noneMatch(job -> job.id().equals(guilty))) {
                held.forEach(job -> state.jobs().apply(job.id().done(job.attempts())));
            }
            die("sampler-" + turn);
        }
        assertThat(state.jobs().get(guilty).failure(run)).contains("its sampler died 3 times in a row");
        assertThat(state.jobs().get(new JobId("a", "recipe", 0, 1)).isDone()).isTrue();

        state.runs().apply(RunEvents.resumed("a"));
        join("sampler-6");
        decide();
        assertThat(state.jobs().heldBy("sampler-6", state.runs()))
                .extracting(Job::id)
                .containsExactly(guilty);
    }

    @Test
    void aShardThatAnEvaluatorRefusesFailsItsJob() {
        TrainedRun run = withCheckpoints("a", 0);
        join("sampler-1");
        decide();
        JobId job = new JobId("a", "recipe", 0, 0);
        state.jobs().apply(job.refused(1, "misshapen"));
        state.jobs().apply(job.done(1));

        assertThat(state.jobs().get(job).failure(run)).contains("misshapen");
        assertThat(decide()).isEmpty();
    }

    @Test
    void aJobThatWasGivenUpOnIsDoneIfItsSamplerFinishesAfterAll() {
        TrainedRun run = withCheckpoints("a", 0);
        join("sampler-1");
        decide();
        JobId job = new JobId("a", "recipe", 0, 0);
        state.jobs().apply(job.done(1));
        state.jobs().apply(job.failed(1, "its sampler died 3 times in a row"));

        assertThat(state.jobs().get(job).isDone()).isTrue();
        assertThat(state.jobs().get(job).failure(run)).isEmpty();
    }

    @Test
    void aSecondCoordinatorStandsByUntilTheFirstDies() {
        join("coordinator-2");
        assertThat(Decisions.of(state, "coordinator-2", republished)).isEmpty();

        die("coordinator-1");
        assertThat(Decisions.of(state, "coordinator-2", republished))
                .containsExactly(Topics.RUNS.message(RunEvents.epochClaimed(2, "coordinator-2")));
    }

    @Test
    void checkpointsAreRepublishedOnceAndResumePointsNever() {
        withCheckpoints("a", 0, 10);
        state.runs().apply(RunEvents.resumePoint(manifest("a", 1, 13)));

        assertThat(decide()).extracting(Message::key).containsExactly("a/0", "a/10");
        assertThat(decide()).isEmpty();
    }

    @Test
    void onlyFilesThatNothingWillReadAreGarbage() {
        TrainedRun run = withCheckpoints("a", 0, 10, 20);
        state.runs().apply(RunEvents.assigned("a", 2, "trainer-2", 1, 0));
        state.runs().apply(RunEvents.resumePoint(manifest("a", 2, 23)));
        state.runs().apply(RunEvents.resumePoint(manifest("a", 2, 27)));
        List<String> kept = List.of(
                "a/1/0/weights",
                "a/1/0/averaged",
                "a/1/10/resume",
                "a/1/20/resume",
                "a/2/27/weights",
                "a/2/27/resume",
                "a/2/30/weights",
                "a/3/5/weights",
                "a/notes.txt");
        List<String> garbage = List.of("a/1/0/resume", "a/1/30/weights", "a/2/23/weights");

        assertThat(Retention.of(run)
                        .garbage(Stream.concat(kept.stream(), garbage.stream()).toList()))
                .isEqualTo(garbage);
    }

    private List<Message<?>> decide() {
        List<Message<?>> decisions = Decisions.of(state, "coordinator-1", republished);
        for (Message<?> decision : decisions) {
            if (decision.event() instanceof RunEvent event) {
                state.runs().apply(event);
            } else if (decision.event() instanceof JobEvent event) {
                state.jobs().apply(event);
            } else {
                republished.add(decision.key());
            }
        }
        return decisions;
    }

    private void join(String worker, String... wants) {
        alive.put(worker, List.of(wants));
        beat();
    }

    private void die(String worker) {
        alive.remove(worker);
        now = now.plus(Workers.TIMEOUT);
        beat();
    }

    private void beat() {
        alive.forEach((worker, wants) -> state.workers()
                .apply(
                        new Heartbeat(
                                worker,
                                worker.substring(0, worker.indexOf('-')),
                                "host",
                                1L,
                                worker.endsWith("-gpu") ? "cuda:0" : "cpu",
                                "",
                                wants,
                                false,
                                worker.endsWith("-gpu") ? List.of("cuda:0") : List.of()),
                        now));
    }

    private void seal() {
        state.datasets().apply(Datasets.sealed(DATASET.getDataset(), new SplitSeal("train", 1, "digest")));
    }

    private TrainedRun request(String id) {
        Recipe recipe = new Recipe("recipe", "generate", "solver", Map.of(), "raw", 0L, 100, false);
        List<SampleOrder> orders = List.of(new SampleOrder(recipe, 1, List.of(), 101));
        state.runs()
                .apply(RunEvents.requested(
                        id,
                        new RunRequest(
                                id,
                                "m",
                                DATASET.getDataset(),
                                Map.of(),
                                List.of(0L, 10L, 20L, 30L),
                                false,
                                orders,
                                0L,
                                1,
                                null,
                                false,
                                List.of())));
        return (TrainedRun) state.runs().withId(id).orElseThrow();
    }

    private TrainedRun withCheckpoints(String id, long... steps) {
        TrainedRun run = request(id);
        state.runs().apply(RunEvents.assigned(id, 1, "trainer-elsewhere", 1, 0));
        LongStream.of(steps).forEach(step -> state.runs().apply(RunEvents.checkpoint(manifest(id, 1, step))));
        return run;
    }

    private static Manifest manifest(String run, int attempt, long step) {
        Function<String, StoredFile> file =
                name -> new StoredFile(new CheckpointFolder(run, attempt, step).locationOf(name), "digest", 1L);
        return new Manifest(run, attempt, step, file.apply("weights"), file.apply("averaged"), file.apply("resume"));
    }
}
