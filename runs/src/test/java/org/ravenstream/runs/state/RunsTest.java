package org.ravenstream.runs.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ravenstream.runs.view.Results;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.StoredFile;

class RunsTest {
    private final Runs runs = new Runs();
    private TrainedRun run;

    @BeforeEach
    void assignTheFirstAttempt() {
        apply(
                RunEvents.epochClaimed(1, "c1"),
                RunEvents.requested("r", request("demo")),
                RunEvents.assigned("r", 1, "t1", 1, 0));
        run = (TrainedRun) runs.withId("r").orElseThrow();
    }

    @Test
    void theFirstRequestForANameStands() {
        apply(RunEvents.requested("other", request("demo")));

        assertThat(runs.all()).containsExactly(run);
    }

    @Test
    void anAttemptsFirstAssignmentStands() {
        apply(RunEvents.assigned("r", 1, "t2", 1, 0));

        assertThat(run.trainer()).contains("t1");
    }

    @Test
    void aReplacedTrainerPublishesNothingThatCounts() {
        apply(
                RunEvents.checkpoint(manifest(1, 0)),
                RunEvents.assigned("r", 2, "t2", 1, 0),
                RunEvents.checkpoint(manifest(1, 10)),
                RunEvents.finished("r", 1),
                RunEvents.checkpoint(manifest(2, 10)));

        assertThat(run.checkpoints().values()).containsExactly(manifest(1, 0), manifest(2, 10));
        assertThat(run.isTrained()).isFalse();
    }

    @Test
    void aReplacedCoordinatorAssignsNothing() {
        apply(RunEvents.epochClaimed(2, "c2"), RunEvents.epochClaimed(2, "c3"), RunEvents.assigned("r", 2, "t2", 1, 0));

        assertThat(runs.coordinator()).isEqualTo("c2");
        assertThat(run.attempt()).isEqualTo(1);
    }

    @Test
    void aResumePointIsResumedFromButNeverListed() {
        apply(RunEvents.checkpoint(manifest(1, 0)), RunEvents.paused("r"), RunEvents.resumePoint(manifest(1, 7)));

        assertThat(run.latest()).contains(manifest(1, 7));
        assertThat(run.checkpoints()).containsOnlyKeys(0L);
    }

    @Test
    void aResumedRunHasOneCurve() {
        Results results = new Results();
        apply(started(1, 0), RunEvents.assigned("r", 2, "t2", 1, 0), started(2, 10));
        LongStream.of(5, 10, 15, 20).forEach(step -> results.apply(new Progress("r", 1, step, 1.0, 0.1, 1.0)));
        results.apply(new Progress("r", 2, 15L, 2.0, 0.1, 1.0));

        assertThat(results.curve(run).steps().asList()).containsExactly(5L, 10L, 15L);
        assertThat(results.curve(run).losses().asList()).containsExactly(1.0, 1.0, 2.0);
        assertThat(results.curve(run).secondsAt(15)).isEqualTo(15);
        assertThat(run.resumedFromStep()).isEqualTo(10);
    }

    @Test
    void anOrderAndAThinningThatCrossNeverLeaveAJobWithoutItsFiles() {
        Recipe recipe = new Recipe("recipe", "generate", "solver", Map.of(), "raw", 0L, 1, false);
        List<SampleOrder> orders = List.of(new SampleOrder(recipe, 0, List.of(0L, 10L), 1));
        apply(
                RunEvents.checkpoint(manifest(1, 0)),
                RunEvents.checkpoint(manifest(1, 10)),
                RunEvents.thinned("r", List.of(0L), 0, 1),
                RunEvents.ordered("r", orders),
                RunEvents.thinned("r", List.of(10L), 0, 1));

        assertThat(run.storedCheckpoints()).containsOnlyKeys(10L);
        assertThat(run.jobs().map(JobId::step)).containsExactly(10L);
    }

    @Test
    void onlyATrainedRunIsExtendedAndOnlyOnce() {
        RunEvent extension = RunEvents.extended("r", List.of(30L), List.of(), Map.of("steps", "30"));
        apply(extension);
        assertThat(run.steps()).isEqualTo(20);

        apply(RunEvents.finished("r", 1), extension, extension);
        assertThat(run.request().getCheckpointSteps()).containsExactly(0L, 10L, 20L, 30L);
        assertThat(run.isTrained()).isFalse();
    }

    @Test
    void aDeletedRunIsGoneForGoodAndFreesItsName() {
        apply(
                RunEvents.deleted("r"),
                RunEvents.resumed("r"),
                RunEvents.requested("r", request("again")),
                RunEvents.requested("new", request("demo")));

        assertThat(runs.all()).extracting(Run::id).containsExactly("new");
        assertThat(runs.heldBy("t1")).contains(run);
    }

    @Test
    void aRestoredRunAppearsWholeWithItsRequestOrNotAtAll() {
        apply(RunEvents.restoring("old"), RunEvents.assigned("old", 1, "t9", 0, 0), RunEvents.finished("old", 1));
        assertThat(runs.all()).containsExactly(run);

        apply(RunEvents.requested("old", request("restored")));
        assertThat(runs.trainedHere().get(1).isTrained()).isTrue();
    }

    @Test
    void ofARequestAndAnAbandonmentTheFirstStands() {
        apply(
                RunEvents.reserved("early", "command"),
                RunEvents.reserved("late", "command"),
                RunEvents.requested("early", request("early")),
                RunEvents.abandoned("early", 1),
                RunEvents.abandoned("late", 1),
                RunEvents.requested("late", request("late")));

        assertThat(runs.all()).extracting(Run::id).containsExactly("r", "early");
        assertThat(runs.abandoned()).containsExactly("late");

        apply(RunEvents.purged("late"), RunEvents.requested("late", request("late")));
        assertThat(runs.abandoned()).isEmpty();
        assertThat(runs.withId("late")).isEmpty();
    }

    @Test
    void anImportedRunTakesStepsInAnyOrderAndEachOnlyOnce() {
        Recipe recipe = new Recipe("theirs", "generate", ImportedRun.SOLVER, Map.of(), "raw", 0L, 2, false);
        apply(
                RunEvents.requested(
                        "i",
                        RunRequest.newBuilder(request("mine")).setImported(true).build()),
                RunEvents.imported("i", new SampleOrder(recipe, 0, List.of(30L), 3), "first"),
                RunEvents.imported("i", new SampleOrder(recipe, 0, List.of(5L), 3), "earlier"),
                RunEvents.imported("i", new SampleOrder(recipe, 0, List.of(30L), 9), "second"),
                RunEvents.assigned("i", 1, "t2", 1, 0));
        ImportedRun imported = (ImportedRun) runs.named("mine").orElseThrow();

        assertThat(imported.jobs().map(JobId::step)).containsExactly(30L, 30L, 5L, 5L);
        assertThat(imported.request().getCheckpointSteps()).containsExactly(5L, 30L);
        assertThat(imported.digest("theirs", 30)).contains("first");
        assertThat(runs.heldBy("t2")).isEmpty();

        Jobs jobs = new Jobs();
        JobId job = imported.jobs().findFirst().orElseThrow();
        assertThat(jobs.get(job).failure(imported)).contains("its import was cut short; import its file again");
        jobs.apply(job.done(1));
        assertThat(jobs.get(job).failure(imported)).isEmpty();
        jobs.apply(job.refused(1, "no room"));
        apply(RunEvents.resumed("i"));
        assertThat(jobs.get(job).failure(imported)).contains("no room; import its file again");
    }

    @Test
    void anEventOfAnUnknownKindChangesNothing() {
        apply(RunEvent.newBuilder()
                .setRun("r")
                .setKind("from-the-future")
                .setAttempt(1)
                .build());

        assertThat(run.trainer()).contains("t1");
    }

    private void apply(RunEvent... events) {
        Stream.of(events).map(Topics.RUNS::message).forEach(message -> runs.apply(message.event()));
    }

    private static RunEvent started(int attempt, long fromStep) {
        return RunEvents.started("r", attempt, new AttemptStart("v", "e", "cpu", fromStep));
    }

    private static RunRequest request(String name) {
        return new RunRequest(
                name, "m", "d", Map.of(), List.of(0L, 10L, 20L), false, List.of(), 0L, 1, null, false, List.of());
    }

    private static Manifest manifest(int attempt, long step) {
        StoredFile file = new StoredFile("f", "digest", 1L);
        return new Manifest("r", attempt, step, file, file, file);
    }
}
