package org.ravenstream.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.cli.RavenProcess;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.Jobs;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.view.RunStatus;

/** The long form of the fault harness, on one broker. */
@EnabledIfSystemProperty(named = "raven.long", matches = "true", disabledReason = "the long form")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class LongFaultsTest extends ClusterScenario {
    LongFaultsTest() {
        super(1, 1500);
    }

    @Test
    void twentyKillsChangeNoBit() throws Exception {
        killAtRandom(20, Long.getLong("raven.seed", 2));
    }

    @Test
    void moreWorkersShareTheWork() throws Exception {
        List<String> extra = List.of("trainer-2", "sampler-2", "evaluator-2");
        for (String name : extra) {
            lab.start(name);
        }
        lab.awaitWorkers(Role.TRAINER, 2);
        lab.awaitWorkers(Role.SAMPLER, 2);
        int withDynamics = BuiltIn.EVALUATORS.size() + 1;
        lab.awaitWorkers(Role.EVALUATOR, 2 * withDynamics);
        TrainedRun first = submit("first");
        TrainedRun second = submit("second");
        lab.awaitThat(
                "both train at once",
                () -> first.trainer().isPresent() && second.trainer().isPresent());
        try (Admin admin = Admin.create(lab.log().config().clientSettings(Map.of()))) {
            String group = "raven.evaluator.consistency.v1";
            await().atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(admin.describeConsumerGroups(List.of(group))
                                    .all()
                                    .get()
                                    .get(group)
                                    .members())
                            .hasSize(2)
                            .noneMatch(member ->
                                    member.assignment().topicPartitions().isEmpty()));
        }
        awaitCheckpoint(first, 700);
        for (String name : extra) {
            lab.process(name).interrupt();
        }

        assertEndsAsUndisturbed(first);
        assertEndsAsUndisturbed(second);
        assertThat(lab.run("tail jobs").jsonLines().stream()
                        .filter(line -> line.at("/value/run").asText().equals(first.id())
                                && line.at("/value/worker").isTextual())
                        .map(line -> line.at("/value/worker"))
                        .distinct())
                .hasSize(2);
    }

    @Test
    void aJobThatAbortsItsJvmEveryTimeFailsAlone() throws Exception {
        lab.process("sampler").interrupt();
        TrainedRun run = submit("aborting", 200);
        Jobs jobs = lab.live().state().jobs();
        RavenProcess sampler = lab.start("aborting", AbortingSampler.class, List.of());
        while (lab.live().status(run).state() != RunStatus.State.FAILED) {
            RavenProcess current = sampler;
            lab.awaitThat(
                    "an abort or the end",
                    () -> !current.isAlive() || lab.live().status(run).state() == RunStatus.State.FAILED);
            sampler = current.isAlive() ? current : lab.start("aborting", AbortingSampler.class, List.of());
        }
        sampler.close();
        lab.start("sampler");

        assertThat(lab.live().status(run).detail()).contains("at step 100: its sampler died 3 times");
        assertThat(run.jobs().filter(job -> !jobs.get(job).isDone()))
                .extracting(JobId::step)
                .containsOnly(100L);
    }

    @ParameterizedTest
    @CsvSource({"broker-0, no Kafka broker answers", "registry, no schema registry answers"})
    void anOutageIsReportedAndWorkContinuesAfterIt(String process, String message) throws Exception {
        lab.process("trainer").interrupt();
        lab.start("trainer");
        TrainedRun run = submit("without-" + process);
        awaitCheckpoint(run, 100);
        lab.process(process).close();
        lab.process("trainer").awaitOutput(message);
        lab.start(process);
        lab.process("trainer").awaitOutput("answer again");

        assertEndsAsUndisturbed(run);
    }
}
