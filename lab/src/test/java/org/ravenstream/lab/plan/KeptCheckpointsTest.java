package org.ravenstream.lab.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.StoredFile;

class KeptCheckpointsTest {
    private final Runs runs = new Runs();

    @Test
    void aMillionStepsOfDitKeepUnderTenGigabytesAndCoverALogAxis() {
        RunPlan plan = plan();
        KeptCheckpoints kept = new KeptCheckpoints(plan.request());
        List<Long> steps = List.copyOf(kept.steps());

        assertThat(plan.diskBytes()).isLessThan(9_000_000_000L);
        assertThat(steps).startsWith(0L, 100L).endsWith(1_000_000L);
        for (int i = 2; i < steps.size(); i++) {
            assertThat(steps.get(i)).isLessThanOrEqualTo(2 * steps.get(i - 1));
        }
        assertThat(kept.describe()).startsWith("keeps 25 of 406 checkpoints, at steps 0, 100, 200, ");
    }

    @Test
    void onlyPresetsOfAMillionStepsThinAndImportsNever() {
        assertThat(Models.names()).allSatisfy(model -> {
            RunRequest request = RunPlan.of(model, model, List.of()).request();
            assertThat(request.getKeepEvery())
                    .isEqualTo(request.getSettings().get("steps").equals("1000000") ? 0 : 1);
        });
        assertThat(ImportPlan.request("a", Optional.of("dit-s1"), List.of()).getKeepEvery())
                .isEqualTo(1);
    }

    @Test
    void whatAUserAsksToKeepIsKept() {
        assertThat(describe("checkpoint.keep-every=1")).isEqualTo("keeps all 406 checkpoints");
        assertThat(describe("checkpoint.keep-every=2")).contains("one in 2 and those at steps 0, 100,");
        assertThat(describe("checkpoint.keep-resume-state=true")).isEqualTo("keeps all 406 checkpoints");
        assertThat(describe("checkpoint.keep-every=0", "checkpoint.keep-resume-state=true"))
                .startsWith("keeps 25 of");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunFromWhenAllWereKeptGoesOnKeepingThem(boolean recordedItsChoices) {
        Run old = stored(RunRequest.newBuilder(plan("checkpoint.keep-every=1").request())
                .setChosen(recordedItsChoices ? List.of() : null)
                .build());
        StoredFile file = new StoredFile("id/1/0/weights.safetensors", "", 1L);

        plan().checkSameAs(old);
        RunPlan fork = Lineage.fork(old, new Manifest("id", 1, 0L, file, file, file), "b", List.of(), List.of());
        extend(old, 2_000_000);

        assertThat(new KeptCheckpoints(fork.request()).describe()).isEqualTo("keeps all 406 checkpoints");
        assertThat(new KeptCheckpoints(old.request()).describe()).isEqualTo("keeps all 806 checkpoints");
        plan().checkSameAs(old);
        assertThatThrownBy(() -> plan("checkpoint.keep-every=0").checkSameAs(old))
                .hasMessageContaining("checkpoint.keep-every=1, not 0");
    }

    @Test
    void anExtensionNamesWhatItGivesUp() {
        Run run = stored(plan().request());
        KeptCheckpoints before = new KeptCheckpoints(run.request());

        extend(run, 2_000_000);

        KeptCheckpoints after = new KeptCheckpoints(run.request());
        assertThat(after.steps())
                .isEqualTo(new KeptCheckpoints(plan("steps=2000000").request()).steps());
        assertThat(after.describeLossSince(before).orElseThrow()).startsWith("no longer keeps steps 997500, 1000000 ");
        assertThat(after.describeLossSince(after)).isEmpty();
    }

    private Run stored(RunRequest request) {
        runs.apply(RunEvents.requested("id", request));
        return runs.withId("id").orElseThrow();
    }

    private void extend(Run run, long steps) {
        runs.apply(RunEvents.assigned("id", 1, "trainer", 0, 0));
        runs.apply(RunEvents.finished("id", 1));
        runs.apply(Lineage.extension(run, new Assignment("steps", String.valueOf(steps), "")));
    }

    private static String describe(String... settings) {
        return new KeptCheckpoints(plan(settings).request()).describe();
    }

    private static RunPlan plan(String... settings) {
        return RunPlan.of(
                "a",
                "dit-s1",
                Stream.of(settings)
                        .map(pair -> pair.split("=", 2))
                        .map(pair -> new Assignment(pair[0], pair[1], ""))
                        .toList());
    }
}
