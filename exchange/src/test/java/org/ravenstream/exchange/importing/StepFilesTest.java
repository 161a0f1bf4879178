package org.ravenstream.exchange.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepFilesTest {
    @TempDir
    Path folder;

    @Test
    void stepsComeFromNamesAndOtherFilesAreLeft() throws IOException {
        create("0002500.pt", "ddim100_Step-30.NPY", "samples_10k.npz", "train.npy", "7.png", ".8.npy", "9.npy.tmp");
        assertThat(list(folder)).containsOnlyKeys(30L, 2500L, 10_000L);
    }

    @Test
    void aPatternSettlesWhatIsAmbiguous() throws IOException {
        create("a(1)_5_ddim100.npy", "a(1)_20_ddim100.npy", "b_5.npy");
        assertThatThrownBy(() -> list(folder)).hasMessageContainingAll("several numbers", "{step}");
        assertThat(list(folder.resolve("a(1)_{step}_ddim100.npy"))).containsOnlyKeys(5L, 20L);
    }

    @Test
    void twoFilesOfOneStepAreRefused() throws IOException {
        create("a_5.npy", "b_005.npy");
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
