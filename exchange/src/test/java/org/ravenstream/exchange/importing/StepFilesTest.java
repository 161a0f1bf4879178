package org.ravenstream.exchange.importing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.Seeds;

class StepFilesTest {
    @TempDir
    Path folder;

    @Test
    void stepsComeFromNamesAndOtherFilesAreLeft() throws IOException {
        create(
                "samples_0002500.pt",
                "ddim100_Step-30.NPY",
                "samples_10k.npz",
                "train.npy",
                "7.png",
                ".8.npy",
                "9.npy.tmp");
        assertThat(list(folder)).containsOnlyKeys(30L, 2500L, 10_000L);
    }

    @Test
    void aPatternSettlesWhatIsAmbiguous() throws IOException {
        create("a(1)_5_ddim100.npy", "a(1)_20_ddim100.npy", "b_5.npy");
        assertThatThrownBy(() -> list(folder)).hasMessageContainingAll("several numbers", "{step}");
        assertThat(list(folder.resolve("a(1)_{step}_ddim100.npy"))).containsOnlyKeys(5L, 20L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "step_1.5k.pt",
                "step1M.pt",
                "step_1e5.pt",
                "step_10_000.pt",
                "model_fp16.pt",
                "steps50_ckpt400.pt"
            })
    void aNameThatCouldBeMisreadIsRefused(String name) throws IOException {
        create("model_100.pt", name);
        assertThatThrownBy(() -> list(folder)).hasMessageContainingAll(name, "{step}");
    }

    @Test
    void aPatternGivesBackAnyStepBetweenAnyText() throws IOException {
        RandomGenerator random = Seeds.random(1);
        Supplier<String> text = () -> random.ints(4, 0, 11)
                .mapToObj(i -> "a7._-[($+ E".substring(i, i + 1))
                .collect(joining());
        for (int trial = 0; trial < 200; trial++) {
            String pattern = trial + text.get() + "_{step}_" + text.get();
            long step = random.nextLong(1L << random.nextInt(1, 45));
            create(pattern.replace("{step}", "0".repeat(random.nextInt(2)) + step));
            assertThat(list(folder.resolve(pattern))).containsOnlyKeys(step);
        }
    }

    @Test
    void twoFilesOfOneStepAreRefused() throws IOException {
        create("a_5.npy", "a_005.npy");
        assertThatThrownBy(() -> list(folder)).hasMessageContaining("are both of step 5");
    }

    @Test
    void aSingleFileHasAStepOnlyIfItSaysSo() throws IOException {
        create("float16.npy", "step_16.npy");
        assertThat(list(folder.resolve("float16.npy"))).containsOnlyKeys(0L);
        assertThat(list(folder.resolve("step_16.npy"))).containsOnlyKeys(16L);
    }

    private void create(String... names) throws IOException {
        for (String name : names) {
            Files.createFile(folder.resolve(name));
        }
    }

    private static Map<Long, Path> list(Path path) throws IOException {
        return new StepFiles("--samples", path, Optional.empty()).list();
    }
}
