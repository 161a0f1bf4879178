package org.ravenstream.models.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;

/** Prints resident memory over a long run of training steps and of freshly loaded samplers. Linux only. */
class MemoryBenchmark {
    private static final int ROUNDS = 10;
    private static final int STEPS_PER_ROUND = 2000;

    @ParameterizedTest
    @ValueSource(
            strings = {"set-model", "masked-sets", "masked-cells", "dit-tiny", "sit-tiny", "edm-tiny", "gpt2-tiny"})
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void memoryStaysFlat(String name) throws IOException {
        Presets preset = Presets.of(name, "steps=" + ROUNDS * STEPS_PER_ROUND, "batch=4");
        List<Long> megabytes = new ArrayList<>();
        try (Learner learner = preset.learner(
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(3500).toList())) {
            while (megabytes.size() < ROUNDS) {
                for (int step = 1; step <= STEPS_PER_ROUND; step++) {
                    learner.advance();
                    if (step % 100 == 0) {
                        sample(preset, learner.snapshot());
                    }
                }
                megabytes.add(residentMegabytes());
            }
        }
        System.out.println(name + ": resident MB every " + STEPS_PER_ROUND + " steps " + megabytes);
        assertThat(megabytes.get(ROUNDS - 1) - megabytes.get(ROUNDS / 2 - 1)).isLessThan(20);
    }

    private static void sample(Presets preset, Snapshot snapshot) {
        try (Session session = preset.session(snapshot.averaged())) {
            Solver.Generating solver =
                    preset.model().solvers(Solver.Generating.class).get(0);
            solver.generate(Presets.draws(session, preset.settingsOf(solver), 1));
        }
    }

    private static long residentMegabytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .sum();
    }
}
