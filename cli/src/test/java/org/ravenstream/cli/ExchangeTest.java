package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.exchange.importing.Importer;
import org.ravenstream.exchange.importing.Part;
import org.ravenstream.models.family.ForeignWeights;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.files.ArrayFile;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.events.StoredFile;

/** Imports and archives, on the embedded broker. In a command, @ stands for the test's folder. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Slow
class ExchangeTest {
    private static final MatrixSpec DATA = MatrixSpec.DEFAULT;
    private static final String NETWORK = " --model dit-tiny --set width=8 --set depth=1 --set data.test-per-rule=1"
            + " --set sample.shard-size=16 --set generate.steps=2 --set generate.count=16 --set generate.final-count=16"
            + " --set complete.count=0 --set complete.final-count=0 --set batch=4 --set checkpoint.first=20";

    private Path folder;

    @BeforeAll
    void trainOnAFile(@TempDir Path directory) throws Exception {
        folder = directory;
        Outcome.of("generate", "--per-rule", "5", "--out", folder.resolve("all-rules.npz"))
                .succeeded();
        run("train --name own --train @all-rules.npz --steps 20 --exit" + NETWORK)
                .succeeded();
    }

    @AfterAll
    void stopTheBrokers() throws IOException {
        RavenProcess.killBroker(folder.resolve("data"));
        RavenProcess.killBroker(folder.resolve("elsewhere"));
    }

    @Test
    void aRunTrainsOnAFileWithoutItsHeldOutRules() throws Exception {
        run("export own --train @own.npz --control @control.safetensors --test @test.npy --labels")
                .succeeded();
        assertThat(MatrixFile.open(folder.resolve("own.npz")))
                .containsExactlyInAnyOrderElementsOf(new MatrixSpec(0, 5, DATA.heldOut(), 1)
                        .matrices(Split.TRAIN)
                        .toList());
        assertThat(MatrixFile.open(folder.resolve("control.safetensors"))).hasSize(175);
        assertThat(ArrayFile.open(folder.resolve("test.rules.npy"))
                        .arrays()
                        .get("")
                        .get(39))
                .isEqualTo(39);
        JsonNode datasets = run("datasets --json").json();
        run("train --name own --train @all-rules.npz --held-out 2" + NETWORK)
                .assertRefused(2, "exists with other settings");
        assertThat(run("datasets --json").json()).isEqualTo(datasets);
        run("fork own --name other --steps 40 --held-out 1").assertRefused(2, "does not have this training file");
    }

    @Test
    void anImportedRunHasTheFiguresOfCheckAndItsArchiveGivesTheSameExport() throws Exception {
        write("in/x_5.npy", mixed(Split.TRAIN, 40));
        write("in/x_70.npz", mixed(Split.TRAIN, 300));
        write("in/answers/70.safetensors", mixed(Split.TEST, 280));
        Files.writeString(folder.resolve("in/loss.csv"), "Wall time,Step,Value\n100,0,2\n101,70,1\n");
        String command = "import --name mine --samples @in --completions @in/answers --loss @in/loss.csv";
        run(command + " --train @all-rules.npz --model my-net").succeeded();

        JsonNode check = Outcome.of(
                        arguments(
                                "check @in/x_70.npz --completions @in/answers/70.safetensors --against @all-rules.npz --control --json"))
                .json();
        Map<String, Long> counts = new HashMap<>();
        run("watch mine --json --exit").jsonLines().stream()
                .filter(line -> line.get("step").asInt() == 70
                        && line.get("meanFromStep").isNull())
                .forEach(line -> counts.put(
                        line.get("name").asText() + line.get("labels"),
                        line.get("count").asLong()));
        Map.of(
                        "valid{}", "/validRows",
                        "c3{}", "/c3",
                        "c2{}", "/c2",
                        "well-formed{}", "/wellFormedSlots",
                        "c3{\"rule\":\"2\"}", "/c3ByRule/2",
                        "completion{}", "/completion/correct",
                        "completion{\"rules\":\"held-out\"}", "/completion/heldOut/correct",
                        "copies{\"against\":\"train\",\"level\":\"row\"}", "/memorized/row",
                        "copies{\"against\":\"control\",\"level\":\"panel\"}", "/inControl/panel")
                .forEach((figure, place) -> assertThat(counts.get(figure))
                        .as(figure)
                        .isPositive()
                        .isEqualTo(check.at(place).asLong()));

        assertThat(Stream.of("valid{\"baseline\":\"shuffled\"}", "c3-novel{}", "completion{\"baseline\":\"copy\"}")
                        .map(counts::get))
                .doesNotContain(0L)
                .isEqualTo(Stream.of("/validRowsWhenShuffled", "/c3Novel", "/completion/correctByCopying")
                        .map(place -> check.requiredAt(place).asLong())
                        .toList());
        assertThat(run(command).succeeded().err()).doesNotContain("imported");
        run(command + " --per-rule 9").assertRefused(2, "exists with other settings (per-rule=5)");
        assertThat(run("import --name mine --samples @in/x_5.npy --step 70 --exit")
                        .err())
                .contains("differs from what 'mine' has at step 70");
        run("replay mine").assertRefused(2, "import its weights");
        run("export mine --weights @x.safetensors").assertRefused(2, "has no weights; import its weights");
        run("import --name own --samples @in").assertRefused(2, "is trained here");

        run("archive mine --out @mine.zip").succeeded();
        elsewhere("restore @mine.zip").succeeded();
        assertSameExport("mine", "--completions");
        elsewhere("restore @mine.zip").assertRefused(2, "there is already a run 'mine'");
    }

    @Test
    void followingWaitsOutAHalfWrittenFileAndDrawsAResumedLossOnce() throws Exception {
        byte[] whole = Files.readAllBytes(write("whole.npy", mixed(Split.CONTROL, 30)));
        Path live = Files.createDirectory(folder.resolve("live"));
        Path loss = Files.writeString(live.resolve("loss.csv"), "step,loss\n1,5\n2,4\n3,3\n4,2");
        Files.write(live.resolve("10.npy"), Arrays.copyOf(whole, 1000));
        try (RavenProcess follower = new RavenProcess(
                folder,
                "import --name live --samples live --loss live/loss.csv --per-rule 5 --until 20 --exit --data data")) {
            follower.awaitOutput("waiting: .*10.npy is truncated");
            assertThat(run("runs").out()).containsPattern("live +external +training .*importing");
            Files.write(live.resolve("10.npy"), whole);
            follower.awaitOutput("live  step 10 +samples");
            Files.writeString(loss, "5\n3,1\n20,0.5\n", StandardOpenOption.APPEND);
            Files.write(live.resolve("20.npy"), whole);
            assertThat(follower.finish().succeeded().out()).contains("live, step 20");
        }
        Files.writeString(loss, "step,loss\n21,0.25\n");
        run("import --name live --loss @live/loss.csv --detach").succeeded();
        run("export live --metrics @live.csv").succeeded();
        assertThat(Files.readAllLines(folder.resolve("live.csv")).stream().filter(line -> line.contains(",trainer,")))
                .map(line -> line.replaceFirst("live,(\\d+),.*loss,,([^,]*).*", "$1=$2"))
                .containsExactly("1=5.0", "2=4.0", "3=1.0", "20=0.5", "21=0.25");
    }

    @Test
    void followingWaitsForAFileThatIsBeingFilledAndEndsAtOneThatIsRefused() throws Exception {
        byte[] whole = Files.readAllBytes(write("filled.npy", mixed(Split.CONTROL, 30)));
        Path first = Files.createDirectory(folder.resolve("filling")).resolve("10.npy");
        FileTime created =
                Files.getLastModifiedTime(Files.write(first, Arrays.copyOf(Arrays.copyOf(whole, 2000), whole.length)));
        Files.writeString(first.resolveSibling("20.npy"), "not an array at all");

        try (RavenProcess follower = new RavenProcess(
                folder, "import --name filling --samples filling --per-rule 5 --until 20 --data data")) {
            follower.awaitOutput("waiting: .*10.npy: matrix 8 is all zeros");
            Files.setLastModifiedTime(Files.write(first, whole, StandardOpenOption.WRITE), created);

            Outcome outcome = follower.finish();
            assertThat(outcome.exitCode()).isEqualTo(2);
            assertThat(outcome.err())
                    .containsPattern("not imported: filling/20.npy is not")
                    .doesNotContain("not imported: filling/10");
            assertThat(outcome.out()).containsPattern("filling  step 10 +samples .* C3 0.667");
        }
    }

    @Test
    void ofTwoImportsThatClaimAStepTheLoserHarmsNothingAndAnImportRepairs() throws Exception {
        Path store = folder.resolve("data/checkpoints");
        run("import --name rivals --loss " + Files.writeString(folder.resolve("rivals.csv"), "step,loss\n1,1\n")
                        + " --detach")
                .succeeded();
        List<Part> parts = Stream.of(1f, 2f)
                .map(value -> Map.of("w", Array.of(new float[] {value}, 1)))
                .<Part>map(weights -> new Part.Weights(
                        new ForeignWeights(weights, weights, ""),
                        "digest " + weights.get("w").values()[0]))
                .toList();

        try (EmbeddedCluster cluster = new EmbeddedCluster(folder.resolve("data/embedded"), Duration.ofSeconds(60));
                KafkaLog log = KafkaLog.connect(cluster.keys().config());
                LiveLog first = new LiveLog(log);
                LiveLog second = new LiveLog(log)) {
            CheckpointStore files = DirectoryStore.open(store);
            Importer winner = new Importer(log, first, () -> files, (ImportedRun) first.named("rivals"));
            Importer loser = new Importer(log, second, () -> files, (ImportedRun) second.named("rivals"));

            winner.put(parts.get(0), 5, store);
            assertThatThrownBy(() -> loser.put(parts.get(1), 5, store)).hasMessageContaining("differs from what");

            StoredFile weights = winner.run().checkpoints().get(5L).getWeights();
            assertThat(files.list(winner.run().id())).containsExactly(weights.getLocation());
            assertThat(winner.put(parts.get(0), 5, store)).isFalse();

            Files.writeString(store.resolve(weights.getLocation()), "damage");
            assertThat(winner.put(parts.get(0), 5, store)).isTrue();
            assertThat(files.read(weights, Safetensors::read).get("w").values()).containsExactly(1);
        }
    }

    @Test
    void exportedWeightsAreTheStoredOnes() throws IOException {
        run("export own --weights @last.safetensors").succeeded();
        run("export own --weights @raw.safetensors --which raw --step last").succeeded();
        run("export own --weights @first.safetensors --step 0").succeeded();

        assertThat(folder.resolve("last.safetensors")).hasSameBinaryContentAs(stored(20, "averaged.safetensors"));
        assertThat(folder.resolve("raw.safetensors")).hasSameBinaryContentAs(stored(20, "weights.safetensors"));
        assertThat(folder.resolve("first.safetensors")).hasSameBinaryContentAs(stored(0, "averaged.safetensors"));
        run("export own --weights @x.safetensors --step 7").assertRefused(2, "give one of 0, 20");
        run("export own --weights @x.safetensors --which ema").assertRefused(2, "--which");
    }

    @Test
    void importedCheckpointsAreSampledAndProbedLikeOurs() throws Exception {
        Path theirs = Files.createDirectory(folder.resolve("theirs"));
        try (Stream<Path> files = Files.walk(folder.resolve("data/checkpoints/" + idOf("own")))) {
            for (Path file :
                    files.filter(path -> path.endsWith("averaged.safetensors")).toList()) {
                Files.copy(file, theirs.resolve(file.getParent().getFileName() + ".safetensors"));
            }
        }
        run("import --name weights --checkpoints @theirs --model dit-tiny")
                .assertRefused(2, "x_embedder.proj.weight in the shape (8,");
        run("import --name weights --checkpoints @theirs --train @all-rules.npz --detach" + NETWORK)
                .succeeded();
        run("replay weights --recipe ddim:steps=2,count=16"
                        + " --recipe probe:sizes=2,test-per-rule=1,steps=2,map-per-rule=0,reductions=average")
                .succeeded();

        run("export weights --weights @theirs.safetensors --samples @theirs.npy --probes @probes.json")
                .succeeded();
        run("export own --samples @ours.npy").succeeded();
        assertThat(folder.resolve("theirs.npy")).hasSameBinaryContentAs(folder.resolve("ours.npy"));
        run("extend weights --steps 40").assertRefused(2, "is trained elsewhere");
    }

    @Test
    void aRestoredRunTrainsOnUnlessItCameWithoutWeights() throws Exception {
        run("archive own --out @own.zip").succeeded();
        run("archive own --out @light.zip --no-weights").succeeded();
        elsewhere("restore @own.zip").succeeded();
        assertSameExport("own", "--train");
        assertThat(elsewhere("extend own --steps 25 --exit").succeeded().err()).contains("own: finished, step 25/25");

        assertThat(run("restore @light.zip --name light").succeeded().out()).contains("light: finished, step 20/20");
        run("replay light").assertRefused(2, "restore it from an archive with weights");
        run("extend light --steps 40").assertRefused(2, "has no weights");
    }

    private void assertSameExport(String name, String flag) {
        String export = "export " + name + " --samples @X.npy --metrics @X.csv " + flag + " @X.npz";
        run(export.replace("@X", "@here")).succeeded();
        elsewhere(export.replace("@X", "@there")).succeeded();
        Stream.of(".npy", ".csv", ".npz")
                .forEach(extension -> assertThat(folder.resolve("there" + extension))
                        .hasSameBinaryContentAs(folder.resolve("here" + extension)));
    }

    /** A split's first matrices, every third without its last panel. */
    private static List<Matrix> mixed(Split split, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> i % 3 == 0 ? DATA.matrixAt(split, i).withoutLastPanel() : DATA.matrixAt(split, i))
                .toList();
    }

    private Path write(String name, List<Matrix> matrices) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        MatrixWriter.write(file, Layout.SEQUENCE, matrices.size(), matrices.iterator());
        return file;
    }

    private Path stored(int step, String file) throws IOException {
        return folder.resolve("data/checkpoints/" + idOf("own") + "/1/" + step + "/" + file);
    }

    private String idOf(String name) throws IOException {
        return run("runs --json")
                .json()
                .valueStream()
                .filter(listed -> listed.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asText();
    }

    private Outcome run(String command) {
        return Outcome.of(arguments(command + " --data @data"));
    }

    private Outcome elsewhere(String command) {
        return Outcome.of(arguments(command + " --data @elsewhere"));
    }

    private Object[] arguments(String command) {
        return Stream.of(command.split(" "))
                .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
                .toArray();
    }
}
