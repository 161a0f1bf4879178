package org.ravenstream.cli.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.cli.Outcome;
import org.ravenstream.cli.Raven;
import org.ravenstream.cli.RavenProcess;

/** What a user sees when a pretend GPU goes wrong. */
@EnabledIfSystemProperty(named = "raven.torch", matches = ".+")
class GpuCommandsTest {
    private static final String SMALL =
            " --model gpt2-tiny --per-rule 20 --steps 2 --set depth=1 --set generate.count=8"
                    + " --set generate.final-count=8 --set sample.shard-size=8 --set complete.count=0"
                    + " --set complete.final-count=0";

    @TempDir
    Path folder;

    @AfterEach
    void stopTheBroker() throws IOException {
        RavenProcess.killBroker(folder.resolve(".raven"));
    }

    @Test
    void aCardWithNoKernelsIsRefusedByName() throws Exception {
        String card = "cuda:0 (Pretend V100, compute capability 7.0)";
        run("train --name a --model dit-tiny", PretendGpu.withFault("old-card"))
                .assertRefused(1, "cannot compute on " + card + ": libtorch");
        run("setup cuda --from " + folder.toUri(), PretendGpu.withFault("old-card"))
                .assertRefused(2, "no kernels for " + card);
    }

    @Test
    void aDriverThatFailsIsNamedBeforeTheCpuTakesOver() throws Exception {
        Files.writeString(folder.resolve("one.yaml"), "grid:\n  model: [set-model]\n");
        assertThat(run("sweep one.yaml --dry-run", PretendGpu.withFault("driver"))
                        .succeeded()
                        .err())
                .contains("Computing on cpu, since NVIDIA's driver fails (system has unsupported");
        run("train --name a --model dit-tiny --device cuda", PretendGpu.withFault("driver"))
                .assertRefused(2, "CUDA error 803");
    }

    @Test
    void runningOutOfMemoryNamesTheSettingAndCostsNoOtherWork() throws Exception {
        try (RavenProcess up = start("up --port 0", PretendGpu.withFault("small"))) {
            RavenProcess.run(folder, "train --name batch --detach --set batch=2000" + SMALL)
                    .succeeded();
            up.awaitOutput("out of memory on cuda:0; lower the setting batch from 2000");
            RavenProcess.run(
                            folder,
                            "train --name shard --detach --set batch=2 --recipe autoregressive:count=2048,shard-size=2048"
                                    + SMALL)
                    .succeeded();
            up.awaitOutput("out of memory on cuda:0; lower the recipe's shard-size.* from 2048");
            RavenProcess.run(folder, "train --name fits --detach --set batch=2" + SMALL)
                    .succeeded();
            up.awaitOutput("fits: finished");
            assertThat(up.interrupt().err()).doesNotContain("a new one takes over");
        }
    }

    @Test
    void afterAStickyErrorANewProcessTriesOnceMoreAndThenDoesTheRestOfASweep() throws Exception {
        Files.writeString(folder.resolve("two.yaml"), """
                settings:
                  steps: 300
                  per-rule: 20
                  generate.count: 0
                  generate.final-count: 8
                  complete.count: 0
                  complete.final-count: 0
                grid:
                  model: [set-model]
                  seed: [0, 1]
                """);
        Path trigger = folder.resolve("ruin");
        try (RavenProcess sweep = start("sweep two.yaml --port 0", PretendGpu.withFault(trigger.toString()))) {
            sweep.awaitOutput("training, step");
            Files.createFile(trigger);
            sweep.awaitOutput("(?s)a new one takes over.*resuming from.*training, step");
            Files.createFile(trigger);
            Outcome outcome = sweep.finish();

            assertThat(outcome.err().lines())
                    .filteredOn(line -> line.endsWith("a new one takes over."))
                    .hasSize(2);
            assertThat(outcome.exitCode()).isEqualTo(1);
        }
        JsonNode runs = RavenProcess.run(folder, "runs --json").json();
        assertThat(runs.findValuesAsText("state")).containsExactlyInAnyOrder("failed", "finished");
        assertThat(runs.findValuesAsText("detail"))
                .anyMatch(detail -> detail.endsWith("CUDA error: an illegal memory access was encountered"));
        assertThat(runs.findValuesAsText("device")).containsOnly("cuda:0");
    }

    @Test
    void selftestFailsOnADeviceThatComputesWrongly() throws Exception {
        Outcome outcome = run("selftest models --model gpt2-tiny", PretendGpu.withFault("inexact"));

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.out())
                .containsPattern("FAILED +gpt2-tiny +steps in fp32 +loss off by")
                .containsPattern("FAILED +gpt2-tiny +generate by autoregressive +\\d+ of");
    }

    private RavenProcess start(String command, Map<String, String> environment) throws IOException {
        return new RavenProcess(folder, Raven.class, List.of(command.split(" ")), environment);
    }

    private Outcome run(String command, Map<String, String> environment) throws Exception {
        try (RavenProcess process = start(command, environment)) {
            return process.finish();
        }
    }
}
