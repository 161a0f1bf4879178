package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.embedded.Keys;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.eventlog.kafka.RegistryClient;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;

/** Real commands, in real processes, on the embedded broker and libtorch. They share one finished run. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs SIGTERM")
@Slow
class PipelineTest {
    private static final String SMALL = " --per-rule 20 --set data.test-per-rule=5 --set sample.shard-size=64"
            + " --set generate.count=128 --set generate.final-count=300 --exit";
    private static final String SET_MODEL =
            " --model set-model --steps 900 --set batch=8 --set width=32 --set checkpoint.first=100 --set checkpoint.every=300"
                    + " --recipe probe:at=last,layers=0,reductions=average,sizes=5,test-per-rule=5,steps=20,map-per-rule=0"
                    + SMALL;

    @TempDir
    static Path folder;

    private static Outcome reference;
    private static EmbeddedCluster cluster;

    @BeforeAll
    static void trainWithoutInterruption() throws Exception {
        reference = run("train --name =whole" + SET_MODEL).succeeded();
        cluster = new EmbeddedCluster(folder.resolve(".raven/embedded"), Duration.ofSeconds(60));
    }

    @AfterAll
    static void stopTheBroker() throws IOException {
        if (cluster != null) {
            cluster.close();
        }
        killBroker();
    }

    @Test
    void trainingEndsWithItsFiguresBesideTheBaseline() {
        assertThat(reference.out())
                .contains("=whole  step 300", "=whole, step 0", "=whole, step 900", "the paper's best")
                .containsPattern("held-out rules 0\\.\\d+ of 25|held-out rules 1\\.000 of 25");
        assertThat(reference.err())
                .contains("needs about", "finished, step 900/900")
                .doesNotContain("raven:", "interrupted");
    }

    @Test
    void streamedFiguresEqualCheckOnTheExportedFiles() throws Exception {
        run("export =whole --samples s.npy --completions c.npy --train t.npy --metrics m.csv")
                .succeeded();
        JsonNode check = Outcome.of("check", folder.resolve("s.npy"), "--against", folder.resolve("t.npy"), "--json")
                .json();
        Map<String, Long> streamed = figures("m.csv", "'=whole").stream()
                .filter(row -> BuiltIn.EVALUATORS.contains(row.get("evaluator")))
                .filter(row ->
                        row.get("step").equals("900") && !row.get("count").isEmpty())
                .collect(Collectors.toMap(
                        row -> (row.get("name") + " " + row.get("labels")).strip(),
                        row -> Long.valueOf(row.get("count"))));

        Map<String, String> pointers = new HashMap<>(Map.of(
                "well-formed", "/wellFormedSlots",
                "well-formed-matrices", "/wellFormedMatrices",
                "valid", "/validRows",
                "c2", "/c2",
                "c3", "/c3",
                "c23", "/c23"));
        for (int rule = 0; rule < Rule.COUNT; rule++) {
            pointers.put("rows rule=" + rule, "/rowsByRule/" + rule);
            pointers.put("c3 rule=" + rule, "/c3ByRule/" + rule);
        }
        for (String level : List.of("matrix", "row", "panel")) {
            pointers.put("copies against=train level=" + level, "/memorized/" + level);
        }
        for (Channel channel : Channel.ALL) {
            pointers.put(
                    "copies against=train level=" + channel.label() + "-row",
                    "/memorized/rowByAttribute/" + channel.index());
            pointers.put(
                    "copies against=train level=" + channel.label() + "-panel",
                    "/memorized/panelByAttribute/" + channel.index());
        }
        pointers.put("copies against=train level=arrangement-free-row", "/memorizedArrangementFree/row");
        pointers.forEach((figure, pointer) -> assertThat(streamed)
                .containsEntry(figure, check.requiredAt(pointer).asLong()));

        assertThat(check.get("matrices").asInt()).isEqualTo(320);
        assertThat(check.get("c3").asInt()).isPositive();
        JsonNode completed =
                Outcome.of("check", folder.resolve("c.npy"), "--json").json();
        assertThat(completed.get("matrices").asInt()).isEqualTo(200);
        assertThat(streamed).containsEntry("completion", completed.get("c3").asLong());
        assertThat(MatrixFile.open(folder.resolve("t.npy")))
                .isEqualTo(new MatrixSpec(0, 20, RuleSet.DEFAULT_HELD_OUT, 5)
                        .matrices(Split.TRAIN)
                        .toList());
    }

    @Test
    void aRunThatIsInterruptedAndThenCrashesEndsExactlyAsAnUndisturbedOne() throws Exception {
        String command = "train --name disturbed" + SET_MODEL;
        Set<String> earlier =
                Set.of(folder.resolve(".raven/checkpoints").toFile().list());
        try (RavenProcess first = start(command)) {
            awaitCheckpointOfNewRun(earlier, 100);
            assertThat(first.interrupt().err()).contains("disturbed: paused", "Run the same command");
        }
        JsonNode paused = listed("disturbed");
        assertThat(paused.get("state").asText()).isEqualTo("paused");
        try (RavenProcess second = start(command)) {
            second.awaitOutput("disturbed: resuming from step " + paused.get("step"));
            awaitCheckpointOfNewRun(earlier, 600);
        }
        killBroker();
        run(command).succeeded();

        JsonNode disturbed = listed("disturbed");
        JsonNode whole = listed("=whole");
        assertThat(disturbed.get("resumedFromStep").asLong())
                .isPositive()
                .isLessThan(900)
                .isGreaterThanOrEqualTo(paused.get("step").asLong());
        assertThat(whole.get("resumedFromStep").asLong()).isZero();
        assertThat(disturbed.get("checkpoints"))
                .isEqualTo(whole.get("checkpoints"))
                .hasToString("[0,100,200,300,600,900]");
        for (String file : List.of("weights", "averaged", "resume")) {
            assertThat(lastCheckpoint(disturbed, file)).hasSameBinaryContentAs(lastCheckpoint(whole, file));
        }
        run("export =whole disturbed --metrics both.csv").succeeded();
        assertThat(evaluatorFigures("disturbed")).isNotEmpty().isEqualTo(evaluatorFigures("'=whole"));
        assertThat(figures("both.csv", "disturbed").stream()
                        .filter(row -> row.get("name").equals("loss"))
                        .map(row -> Long.valueOf(row.get("step"))))
                .isSorted()
                .doesNotHaveDuplicates()
                .endsWith(900L);
    }

    @Test
    void ditRunsOnAClusterWhileAnotherCommandWatches() throws Exception {
        String elsewhere = " --data elsewhere --prefix lab --bootstrap "
                + cluster.keys().ports().bootstrap() + " --registry "
                + cluster.keys().ports().registryAddress() + " --store store --properties "
                + cluster.clientProperties();
        try (RavenProcess train = start("train --name dit --model dit-tiny --steps 20 --set depth=1 --set width=16"
                + " --set generate.steps=2 --set complete.steps=2" + SMALL + elsewhere)) {
            train.awaitOutput("dit: (queued|training)");
            List<JsonNode> lines = run("watch dit --json --exit" + elsewhere).jsonLines();
            train.finish().succeeded();

            assertThat(lines.stream()
                            .filter(line -> line.get("final").asBoolean()
                                    && line.get("step").asInt() == 20)
                            .filter(line -> line.get("labels").isEmpty()
                                    && line.get("meanFromStep").isNull())
                            .map(line -> line.get("name").asText() + " of " + line.get("total")))
                    .contains("c3 of 320", "completion of 200");
        }
        assertThat(folder.resolve("store")).isNotEmptyDirectory();
        assertThat(folder.resolve("elsewhere/embedded")).doesNotExist();
    }

    @Test
    void twoCommandsShareADataDirectoryAndEitherCanLeave() throws Exception {
        String endless = " --model set-model --steps 100000 --set batch=4 --set width=8" + SMALL;
        try (RavenProcess holder = start("train --name holder" + endless)) {
            holder.awaitOutput("holder: training");
            try (RavenProcess guest = start("train --name guest" + endless);
                    RavenProcess last = start("train --name last --model set-model --steps 20" + SMALL)) {
                guest.awaitOutput("behind holder");
                last.awaitOutput("behind holder");
                assertThat(guest.interrupt().err()).contains("guest: paused");
                assertThat(listed("holder").get("state").asText()).isEqualTo("training");

                assertThat(holder.interrupt().err()).contains("holder: paused");
                last.finish().succeeded();
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(
            named = "raven.python",
            matches = ".+",
            disabledReason = "no Python with confluent-kafka is named")
    void confluentsPythonClientReadsEveryTopicAndWritesAFigure() throws Exception {
        String output = ConfluentClient.use(run("address").succeeded().out(), "=whole");

        // ChoicesTest has the answers, and only imported runs have scalars.
        for (Topic<?> topic : Topics.ALL.stream()
                .filter(topic -> !topic.equals(Topics.ANSWERS) && !topic.equals(Topics.SCALARS))
                .toList()) {
            assertThat(output).containsPattern("(?m)^raven\\." + topic.name() + " [1-9]");
        }
        assertThat(output).containsPattern("raven\\.matrices\\.\\w+ 161600");
        assertThat(run("watch --exit =whole").out()).contains("=whole  step 900  python  from-python 0.250");
    }

    @Test
    void watchShowsAFinishedRunsFiguresAndMeans() throws Exception {
        assertThat(run("watch =whole --exit").succeeded().out())
                .containsPattern("=whole  step 900  consistency  c3 0\\.\\d+ \\[0\\.\\d+, 0\\.\\d+]  \\d+/320")
                .contains("mean of steps 100-900  held-out  completion[rules=held-out]")
                .doesNotContain("rule=7");
    }

    @Test
    void theExportHasOneRowForEachFigureAndStepAndItsMeanIsTheReports() throws Exception {
        run("export =whole --metrics pivot.csv").succeeded();
        run("report =whole --last 10 --metric c3 --out last").succeeded();

        List<CSVRecord> rows = rows("pivot.csv", "'=whole");
        assertThat(rows)
                .map(row -> Stream.of("step", "recipe", "name", "labels")
                        .map(row::get)
                        .toList())
                .doesNotHaveDuplicates();
        assertThat(rows("last/results.csv", "'=whole"))
                .singleElement()
                .satisfies(report -> assertThat(rows)
                        .filteredOn(row -> row.get("name").equals("c3-mean")
                                && row.get("labels").isEmpty())
                        .singleElement()
                        .satisfies(mean -> {
                            assertThat(Double.valueOf(mean.get("value")))
                                    .isPositive()
                                    .isCloseTo(Double.valueOf(report.get("C3")), within(1e-12));
                            assertThat(report.get("held-out puzzles")).isEqualTo("25.0");
                        }));
        assertThat(rows("last/milestones.csv", "'=whole"))
                .map(row -> row.get("figure"))
                .contains("valid", "C3", "completion of constant");
        assertThat(rows("last/correlations.csv", "'=whole")).hasSize(1);
    }

    @Test
    void aNameReusedWithOtherSettingsIsRefusedAndTheRunIsKept() throws Exception {
        run("train --name =whole --seed 1" + SET_MODEL).assertRefused(2, "exists with other settings (seed=0, not 1)");

        assertThat(listed("=whole").get("state").asText()).isEqualTo("finished");
    }

    @Test
    void aStepThatIsNoCheckpointIsRefused() throws Exception {
        run("export =whole --samples x.npy --step 7").assertRefused(2, "give one of [0, 100, 200, 300, 600, 900]");
    }

    @Test
    void onlyWhatRavenAddressPrintsLetsAnotherProgramIn() throws Exception {
        Keys keys = cluster.keys();
        Keys another = new Keys(keys.home(), keys.ports(), Keys.newSecret());
        String address = run("address").succeeded().out().strip();

        assertThat(run("runs --data none " + address).succeeded().out()).contains("=whole");
        assertThat(address).doesNotContain(keys.passwordFor("broker"), keys.passwordFor("registry"));
        assertThat(reference.err()).contains("?token=" + keys.passwordFor("dashboard"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(".raven"))))
                .isEqualTo("rwx------");
        assertThatThrownBy(() -> KafkaLog.connect(another.config())).hasMessageContaining("Authentication failed");
        assertThatThrownBy(() -> new RegistryClient(another.config()).checkReachable())
                .hasMessageContaining("refused us");
        assertThatThrownBy(() ->
                        new RegistryClient(new LogConfig("", keys.ports().registryAddress(), "raven")).checkReachable())
                .hasMessageContaining("refused us");
        for (Map<String, String> listener : List.of(
                Map.of("bootstrap.servers", keys.ports().bootstrap()),
                Map.of("bootstrap.controllers", Ports.HOST + ":" + keys.ports().controller()))) {
            Map<String, Object> settings = new HashMap<>(listener);
            settings.putAll(Map.of("default.api.timeout.ms", 2000, "request.timeout.ms", 2000));
            try (Admin stranger = Admin.create(settings)) {
                assertThatThrownBy(() -> stranger.describeCluster().clusterId().get())
                        .isInstanceOf(ExecutionException.class);
            }
            settings.putAll(keys.config().credentials().kafka());
            settings.put("default.api.timeout.ms", 60_000);
            try (Admin owner = Admin.create(settings)) {
                assertThat(owner.describeCluster().clusterId().get()).isNotEmpty();
            }
        }
    }

    @Test
    void anUnreachableClusterGetsOneLine() throws Exception {
        Ports unused = Ports.ANY.orFree();

        run("runs --data none --bootstrap " + unused.bootstrap() + " --registry "
                        + cluster.keys().ports().registryAddress())
                .assertRefused(1, "no Kafka broker answers at " + unused.bootstrap());
        run("runs --data none --bootstrap " + cluster.keys().ports().bootstrap() + " --registry "
                        + unused.registryAddress() + " --properties " + cluster.clientProperties())
                .assertRefused(1, "no schema registry answers at " + unused.registryAddress());
    }

    private static List<List<String>> evaluatorFigures(String run) throws IOException {
        return rows("both.csv", run).stream()
                .filter(row -> BuiltIn.EVALUATORS.contains(row.get("evaluator")))
                .map(row -> row.toList().subList(1, row.size()))
                .toList();
    }

    private static List<CSVRecord> figures(String file, String run) throws IOException {
        return rows(file, run).stream()
                .filter(row -> row.get("meanFromStep").isEmpty())
                .toList();
    }

    private static List<CSVRecord> rows(String file, String run) throws IOException {
        try (Reader text = Files.newBufferedReader(folder.resolve(file))) {
            return CSVFormat.RFC4180.builder().setHeader().get().parse(text).stream()
                    .filter(row -> row.get("run").equals(run))
                    .toList();
        }
    }

    private static void awaitCheckpointOfNewRun(Set<String> earlierRuns, long step) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> Stream.of(
                                folder.resolve(".raven/checkpoints").toFile().listFiles())
                        .filter(run -> !earlierRuns.contains(run.getName()))
                        .flatMap(run -> Stream.of(run.listFiles()))
                        .anyMatch(attempt -> new File(attempt, String.valueOf(step)).exists()));
    }

    private static Path lastCheckpoint(JsonNode run, String name) throws IOException {
        try (Stream<Path> files = Files.walk(
                folder.resolve(".raven/checkpoints").resolve(run.get("id").asText()))) {
            return files.filter(file -> file.endsWith("900/" + name + ".safetensors"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static JsonNode listed(String name) throws Exception {
        return run("runs --json")
                .json()
                .valueStream()
                .filter(run -> run.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static void killBroker() throws IOException {
        RavenProcess.killBroker(folder.resolve(".raven"));
    }

    private static RavenProcess start(String command) throws IOException {
        return new RavenProcess(folder, command);
    }

    private static Outcome run(String command) throws Exception {
        return RavenProcess.run(folder, command);
    }
}
