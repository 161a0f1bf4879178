package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A sweep as the tasks of a job array, which are merged afterwards. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs SIGTERM")
@Slow
class StudyTest {
    private static final String SWEEP = """
        grid:
          model: set-model
          seed: [0, 1]
        settings: {steps: 1500, per-rule: 1, data.test-per-rule: 1, batch: 2, width: 4, experts.values: 1,
          experts.sets: 1, sample.shard-size: 8, generate.count: 8, generate.final-count: 16,
          checkpoint.first: 5000, checkpoint.every: 5000}
        """;
    private static final String TASK = "sweep s.yaml --index 1 --data study/1";
    private static final String MERGE = "merge study/1 study/all s.yaml --data study/all";

    @TempDir
    Path folder;

    @AfterEach
    void killBrokers() throws IOException {
        RavenProcess.killBroker(folder.resolve("study/all"));
        RavenProcess.killBroker(folder.resolve("study/1"));
    }

    @Test
    void aTaskSavesAtItsTimeLimitAndIsMergedHalfDoneAndThenWhole() throws Exception {
        Files.writeString(folder.resolve("s.yaml"), SWEEP);
        Path data = folder.resolve("study/1");
        try (RavenProcess task = new RavenProcess(folder, TASK)) {
            task.awaitOutput("training, step \\d+/1500");
            ProcessHandle.of(Long.parseLong(Files.readString(data.resolve("embedded/server.pid"))))
                    .orElseThrow()
                    .destroy();
            Outcome stopped = task.interrupt();

            assertThat(stopped.exitCode()).isEqualTo(143);
            assertThat(stopped.err()).contains("seed=1: paused").doesNotContain("Dashboard", "without saving");
            assertThat(data.resolve("embedded/kafka/.kafka_cleanshutdown")).exists();
            assertThat(data.resolve("embedded/host")).doesNotExist();
        }
        Map<Path, HashCode> before = digests(data);
        Outcome half = RavenProcess.run(folder, MERGE).succeeded();

        assertThat(half.out()).matches("s/set-model/seed=1: paused, step \\d+/1500 \\(added\\)\\s*");
        assertThat(half.err()).contains("study/all: left out", "s.yaml: left out");
        assertThat(digests(data)).isEqualTo(before);
        RavenProcess.run(folder, "sweep s.yaml --data study/all").assertRefused(2, "was merged from another");

        assertThat(RavenProcess.run(folder, TASK).succeeded().err()).contains("resuming from step");
        assertThat(RavenProcess.run(folder, MERGE).succeeded().out()).contains("finished, step 1500/1500 (updated)");
        RavenProcess.run(folder, "report s --data study/all --metric c3").succeeded();
        assertThat(folder.resolve("report/results.csv")).content().contains("set-model");
    }

    private static Map<Path, HashCode> digests(Path data) throws IOException {
        Map<Path, HashCode> digests = new HashMap<>();
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                digests.put(file, MoreFiles.asByteSource(file).hash(Hashing.sha256()));
            }
        }
        return digests;
    }
}
