package org.ravenstream.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.cli.Outcome;
import org.ravenstream.cli.RavenProcess;
import org.ravenstream.cli.Slow;
import org.ravenstream.puzzles.Host;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;

/** The short form of the fault harness. */
@Slow
class ClusterTest extends ClusterScenario {
    ClusterTest() {
        super(1, 600);
    }

    @Test
    void killingEveryRoleAndTheBrokerChangesNoBit() throws Exception {
        killAtRandom(7, 1);
    }

    @Test
    void aFrozenTrainerAndCoordinatorAreReplacedAndWakeToNoEffect() throws Exception {
        lab.start("trainer-2");
        lab.start("coordinator-2");
        lab.awaitWorkers(Role.TRAINER, 2);
        lab.awaitWorkers(Role.COORDINATOR, 2);
        TrainedRun run = submit("frozen");
        awaitCheckpoint(run, 100);
        Runs runs = lab.live().state().runs();
        int epoch = runs.epoch();
        List<RavenProcess> frozen = List.of(
                lab.process(lab.hostOf(run.trainer().orElseThrow())), lab.process(lab.hostOf(runs.coordinator())));
        for (RavenProcess process : frozen) {
            process.signal("STOP");
        }
        lab.awaitThat("a second attempt", () -> run.attempt() == 2);
        for (RavenProcess process : frozen) {
            process.signal("CONT");
        }

        assertEndsAsUndisturbed(run);
        lab.awaitWorkers(Role.COORDINATOR, 2);
        assertThat(runs.epoch()).isEqualTo(epoch + 1);
        assertThat(run.checkpoints().tailMap(run.resumedFromStep(), false).values())
                .isNotEmpty()
                .allMatch(checkpoint -> checkpoint.getAttempt() == 2);
        lab.process("trainer-2").interrupt();
        lab.process("coordinator-2").interrupt();
    }

    @Test
    void badRecordsBecomeDeadLettersAndACorruptCheckpointFailsOnlyItsJobs() throws Exception {
        lab.process("sampler").interrupt();
        TrainedRun run = submit("corrupt", 200);
        awaitCheckpoint(run, 200);
        Path file =
                lab.store().resolve(run.checkpoints().get(100L).getAveraged().getLocation());
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, 1000));
        try (var raw = new KafkaProducer<>(
                lab.log().config().clientSettings(Map.of()), new StringSerializer(), new ByteArraySerializer())) {
            lab.log().cluster().await(raw.send(new ProducerRecord<>("raven.runs", "x", "garbage".getBytes(UTF_8))));
            lab.log().cluster().await(raw.send(new ProducerRecord<>("raven.samples", "x", new byte[] {0, 0, 0, 9, 9, 1
            })));
        }
        ShardHeader header = new ShardHeader("other", run.request().getDataset(), "r", "generate", false, 0L, 0, 1, 1);
        lab.log().publish(Topics.SAMPLES, new Samples(header, ByteBuffer.allocate(100)));
        lab.start("sampler");

        assertThat(lab.awaitEnd(run).detail()).contains("at step 100", "is corrupt");
        assertThat(run.jobs().filter(job -> !lab.live().state().jobs().get(job).isDone()))
                .extracting(JobId::step)
                .containsOnly(100L);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(lab.run("dead-letters").out())
                        .contains(
                                "not in the Confluent wire format",
                                "unknown schema id",
                                "not a whole number of 243-cell matrices"));

        Files.write(file, whole);
        assertThat(lab.awaitEnd(submit("corrupt", 200)).state()).isEqualTo(RunStatus.State.FINISHED);
    }

    @Test
    void workWaitsOutAMissingStore() throws Exception {
        TrainedRun run = submit("unmounted");
        awaitCheckpoint(run, 100);
        Path away = Files.move(lab.store(), folder.resolve("away"));
        lab.process("trainer").awaitOutput("cannot save step \\d+ of unmounted: the checkpoint store .* is gone");
        Files.move(away, lab.store());

        assertEndsAsUndisturbed(run);
    }

    @Test
    void aRunThatWaitsForRoomInTheStoreCanBePausedAndDeleted() throws Exception {
        TrainedRun run = submit("stuck", 100_000);
        Path obstacle = Files.createFile(
                Files.createDirectories(lab.store().resolve(run.id() + "/1")).resolve("500"));
        Files.createFile(
                Files.createDirectories(lab.store().resolve(run.id() + "/2")).resolve("700"));
        lab.process("trainer").awaitOutput("cannot save step 500 of stuck");

        assertThat(lab.run("pause stuck").succeeded().out()).contains("stuck: paused, step 400/");
        assertThat(obstacle).exists();

        submit("stuck", 100_000);
        lab.process("trainer").awaitOutput("cannot save step 700 of stuck");
        assertThat(lab.named("stuck").checkpoints()).containsKeys(500L, 600L);
        lab.run("delete stuck --yes --data", folder.resolve("deleter")).succeeded();
        assertThat(lab.store().resolve(run.id())).doesNotExist();
    }

    @Test
    void whatAKilledRestoreOrForkLeftIsRemoved() throws Exception {
        Path left = lab.store().resolve("half/0/5/weights.safetensors");
        try (Presence command = new Presence(lab.log(), Role.COMMAND)) {
            lab.log().publish(Topics.RUNS, RunEvents.reserved("half", command.id()));
            Files.createDirectories(left.getParent());
            Files.createFile(left);
            lab.log().publish(Topics.PROGRESS, new Progress("half", 1, 1L, 1.0, 1.0, 1.0));
        }

        lab.awaitThat(
                "the purge",
                () -> !Files.exists(lab.store().resolve("half"))
                        && lab.live().state().runs().reservations().isEmpty()
                        && lab.live().state().runs().abandoned().isEmpty());

        assertThat(lab.run("tail progress").jsonLines())
                .filteredOn(line -> line.get("key").asText().startsWith("half/"))
                .last()
                .matches(line -> line.get("value").isNull());
    }

    @Test
    void aRunningRunCanBePausedResumedAndDeleted() throws Exception {
        String command = "train --name doomed --set data.seed=9"
                + " --recipe probe:at=0,sizes=2,test-per-rule=1,steps=2,map-per-rule=0,reductions=average"
                + TINY + 100_000;
        lab.run(command).succeeded();
        TrainedRun run = lab.named("doomed");
        String dataset = run.request().getDataset();
        awaitCheckpoint(run, 100);
        assertThat(lab.run("pause doomed").succeeded().out()).contains("doomed: paused");
        long pausedAt = lab.named("doomed").latest().orElseThrow().getStep();
        lab.run(command).succeeded();
        awaitCheckpoint(run, (pausedAt / 100 + 2) * 100);
        assertThat(run.resumedFromStep()).isEqualTo(pausedAt);
        lab.awaitThat(
                "every evaluator's figures for every task",
                () -> lab.live().view(run).cards().all().stream()
                                .map(card -> card.header().getEvaluator()
                                        + card.header().getTask())
                                .distinct()
                                .count()
                        == 9);

        lab.run("delete --yes --dataset " + dataset).assertRefused(2, "is used by doomed");
        Path index = folder.resolve(".raven/hosts/" + Host.name() + "/cache/memorization")
                .resolve(dataset);
        assertThat(index).isNotEmptyDirectory();
        lab.run("delete doomed").assertRefused(2, "nothing was deleted");
        lab.run("delete doomed --yes --data", folder.resolve("deleter")).succeeded();
        lab.run("delete --yes --dataset " + dataset + " --data", folder.resolve("deleter"))
                .succeeded();

        assertThat(lab.store().resolve(run.id())).doesNotExist();
        lab.awaitThat("the index goes", () -> !Files.exists(index));
        assertThat(lab.run("runs").out()).contains("undisturbed").doesNotContain("doomed");
        assertThat(lab.run("topics").out()).contains("raven.matrices.").doesNotContain(dataset);
        // A run on matrices has no answers; ChoicesTest deletes one that has. ScalarsTest has scalars.
        for (Topic<?> topic : Topics.RUN_SCOPED.stream()
                .filter(one -> !one.equals(Topics.ANSWERS) && !one.equals(Topics.SCALARS))
                .toList()) {
            Map<String, Boolean> erased = new HashMap<>();
            for (JsonNode line : lab.run("tail " + topic.name()).jsonLines()) {
                if (line.get("key").asText().startsWith(run.id())) {
                    erased.put(line.get("key").asText(), line.get("value").isNull());
                }
            }
            assertThat(erased.values()).as(topic.name()).containsOnly(true);
        }
    }

    @Test
    void secretsReachNoLogEventOrCommandLine() throws Exception {
        StringBuilder seen = new StringBuilder();
        for (Topic<?> topic : List.of(Topics.RUNS, Topics.WORKERS, Topics.DATASETS)) {
            seen.append(lab.run("tail " + topic.name()).succeeded().out());
        }
        ProcessHandle.current()
                .children()
                .forEach(child -> seen.append(child.info().commandLine().orElse("")));
        try (Stream<Path> files = Files.walk(folder, 4)) {
            for (Path file : files.filter(path -> path.toString().matches(".*(\\.txt|raven\\.log)"))
                    .toList()) {
                seen.append(Files.readString(file));
            }
        }

        assertThat(seen.toString().contains("Serving as trainer")).isTrue();
        assertThat(seen.indexOf(LocalCluster.SECRET)).isNegative();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "registry.auth=lab:wrong-s3cret | registry | check registry.auth",
                "kafka.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=lab password=s3cret; | broker | Authentication failed",
                "kafka.sasl.jaas.config=Module required s3cret; | broker | is malformed"
            })
    void doctorNamesAWrongCredentialWithoutShowingIt(String line, String part, String cure) throws IOException {
        Path wrong = Files.writeString(folder.resolve("wrong.properties"), Files.readString(lab.properties()) + line);
        Outcome outcome = Outcome.of("doctor", "--properties", wrong, "--data", folder);

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.out().lines().filter(result -> !result.startsWith("ok")))
                .singleElement()
                .asString()
                .contains("FAILED  " + part, cure);
        assertThat(outcome.out() + outcome.err()).doesNotContain("s3cret");
    }

    @Test
    void workersAndTopicsAreListed() throws IOException {
        lab.awaitWorkers(Role.EVALUATOR, BuiltIn.EVALUATORS.size() + 1);

        assertThat(lab.run("workers --json").json().findValuesAsText("role")).containsAll(LocalCluster.SERVICES);
        assertThat(lab.run("topics").out())
                .containsPattern("raven.samples +3 +1 ")
                .containsPattern("raven.runs +1 +1 ");
    }
}
