package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A data directory from each recorded release must open whole. It holds a finished run, a paused one, and one on pictures.
 * {@code -Draven.record=NAME} first records one from this build, and an archive if its format has none.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs SIGTERM")
@Slow
class ReleasedDataTest {
    private static final Path RELEASES = Path.of("src/test/resources/released").toAbsolutePath();
    private static final Path ARCHIVES = Path.of("../exchange/src/test/resources/released");
    private static final String TINY =
            " --model set-model --per-rule 1 --set data.test-per-rule=1 --set batch=2 --set width=4"
                    + " --set experts.values=1 --set experts.sets=1"
                    + " --set sample.shard-size=8 --set generate.count=8 --set generate.final-count=16 --set checkpoint.first=5000"
                    + " --set checkpoint.every=5000 --exit";
    private static final String FINISHED = "train --name finished --steps 10" + TINY;
    private static final String PAUSED = "train --name paused --steps 3000" + TINY;
    private static final String PICTURES =
            "train --name pictures --model arii-tiny --steps 2 --set data.per-configuration=10 --set batch=2"
                    + " --set side=8 --set width=1 --set features=4 --set groups=2 --set rule.width=2 --set inferrer.width=2 --exit";
    private static final String EXPORT_ANSWERS = "export pictures --answers now/answers.csv";
    private static final String EXPORT =
            "export finished --samples now/samples.npy --completions now/completions.npy --train now/train.npy --metrics now/metrics.csv";

    @BeforeAll
    static void recordIfAsked(@TempDir Path folder) throws Exception {
        String name = System.getProperty("raven.record");
        if (name == null) {
            return;
        }
        Path archive = ARCHIVES.resolve("format-1.zip");
        if (!Files.exists(archive)) {
            recordArchive(Files.createDirectory(folder.resolve("archived")), archive);
        }
        Files.createDirectory(folder.resolve("now"));
        RavenProcess.run(folder, FINISHED).succeeded();
        RavenProcess.run(folder, PICTURES).succeeded();
        try (RavenProcess paused = new RavenProcess(folder, PAUSED)) {
            paused.awaitOutput("paused  step 0");
            paused.interrupt();
        }
        RavenProcess.run(folder, EXPORT).succeeded();
        RavenProcess.run(folder, EXPORT_ANSWERS).succeeded();
        Files.move(folder.resolve("now"), folder.resolve("expected"));
        ProcessHandle broker = ProcessHandle.of(
                        Long.parseLong(Files.readString(folder.resolve(".raven/embedded/server.pid"))))
                .orElseThrow();
        broker.destroy();
        await().atMost(Duration.ofMinutes(1)).until(() -> !Files.exists(folder.resolve(".raven/embedded/host")));
        try (ZipOutputStream zip = new ZipOutputStream(
                        Files.newOutputStream(Files.createDirectories(RELEASES).resolve(name + ".zip")));
                Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .sorted()
                    .toList()) {
                if (file.toString().matches("expected/.*|\\.raven/(format|checkpoints/.*|embedded/kafka/.*)")) {
                    zip.putNextEntry(new ZipEntry(file.toString()));
                    Files.copy(folder.resolve(file), zip);
                }
            }
        }
    }

    private static void recordArchive(Path folder, Path archive) throws Exception {
        try {
            for (String command : List.of(
                    "generate --split train --per-rule 1 --out own.npy",
                    "train --name kept --steps 10 --train own.npy" + TINY.replace(" --per-rule 1", ""),
                    "archive kept --out kept.zip")) {
                RavenProcess.run(folder, command).succeeded();
            }
        } finally {
            RavenProcess.killBroker(folder.resolve(".raven"));
        }
        Files.copy(folder.resolve("kept.zip"), archive);
    }

    static List<Path> released() throws IOException {
        try (Stream<Path> files = Files.list(RELEASES)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("released")
    void itGivesTheSameExportsAndItsPausedRunResumes(Path archive, @TempDir Path folder) throws Exception {
        try (var zip = FileSystems.newFileSystem(archive);
                Stream<Path> files = Files.walk(zip.getPath(""))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path target = folder.resolve(file.toString());
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
        Files.createDirectory(folder.resolve("now"));
        try {
            assertThat(RavenProcess.run(folder, "runs").out()).containsPattern("finished +set-model +finished");
            assertThat(RavenProcess.run(folder, PAUSED).succeeded().err()).containsPattern("resuming from step [1-9]");
            assertThat(RavenProcess.run(folder, "replay finished --evaluator memorization")
                            .succeeded()
                            .out())
                    .contains("c3-novel", "baseline=shuffled", "baseline=copy");
            RavenProcess.run(folder, "replay finished --evaluator consistency").succeeded();
            RavenProcess.run(folder, EXPORT).succeeded();
            RavenProcess.run(folder, EXPORT_ANSWERS).succeeded();
        } finally {
            RavenProcess.killBroker(folder.resolve(".raven"));
        }
        for (String name : List.of("samples.npy", "completions.npy", "train.npy")) {
            assertThat(folder.resolve("now").resolve(name))
                    .hasSameBinaryContentAs(folder.resolve("expected").resolve(name));
        }
        // A later release may add columns, but only at the end. What a later evaluator replaces stays under a longer
        // name.
        for (String name : List.of("metrics.csv", "answers.csv")) {
            assertThat(Files.readAllLines(folder.resolve("now").resolve(name)))
                    .filteredOn(line -> !line.matches("finished,\\d+,[a-z-]+,2,.*"))
                    .map(line -> line.replaceFirst("(-mean)?-v1,|-mean,", ","))
                    .zipSatisfy(
                            Files.readAllLines(folder.resolve("expected").resolve(name)),
                            (now, expected) -> assertThat(now + ",").startsWith(expected + ","));
        }
        assertThat(Files.readAllLines(folder.resolve("now/metrics.csv")))
                .filteredOn(line -> line.matches("finished,10,consistency,.*,valid,,.*"))
                .singleElement()
                .asString()
                .contains(",consistency,2,");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(".raven"))))
                .isEqualTo("rwx------");
    }
}
