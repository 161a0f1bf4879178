package org.ravenstream.exchange.importing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.Seeds;

class StepFilesTest {
    @TempDir
    Path folder;

    @Test
    void stepsComeFromNamesAndOtherFilesAreLeft() throws IOException {
        create(
                "samples_0002500.pt",
                "samples_30.NPY",
                "samples_10k.npz",
                "model_fp16.pt",
                "train.npy",
                "7.png",
                ".8.npy",
                "9.npy.tmp");
        assertThat(list(folder)).containsOnlyKeys(30L, 2500L, 10_000L);
    }

    @Test
    void aPatternSettlesWhatIsAmbiguous() throws IOException {
        create("a(1)_5_ddim100.npy", "a(1)_20_ddim100.npy", "b.npy");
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
                "ema_0020000_ddim_step100.npy",
                "steps50_ckpt400.pt"
            })
    void aNameThatCouldBeMisreadIsRefused(String name) throws IOException {
        create(name);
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "step_16.npy",
                "0000016.pt",
                "checkpoint-16/model.safetensors",
                "epoch=3-step=16-val_loss=0.12-v1.ckpt",
                "fp32_iter16.pt"
            })
    void aSingleFileHasTheStepThatItsNameSays(String name) throws IOException {
        create(name);

        assertThat(list(folder.resolve(name))).containsOnlyKeys(16L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "samples.npy",
                "float16.npy",
                "samples_2048.npy",
                "run3/model.pt",
                "4412345/samples.npy",
                "epoch=3.ckpt",
                "20000_step100.npy"
            })
    void noOtherIsGivenAStepUnasked(String name) throws IOException {
        create(name);

        assertThatThrownBy(() -> list(folder.resolve(name))).hasMessageContaining("give --step N");
        assertThat(new StepFiles("--samples", folder.resolve(name), Optional.of(7L)).list())
                .containsOnlyKeys(7L);
    }

    @Test
    void checkpointsInFoldersAreFoundWithAndWithoutAPattern() throws IOException {
        create(
                "checkpoint-5/model.safetensors",
                "checkpoint-5/optimizer.pt",
                "checkpoint-10/model.safetensors",
                "runs/7.pt");
        create("x/5/at_5.npy", "x/5/at_6.npy", "x/6/at_6.npy");

        assertThat(list(folder))
                .containsOnlyKeys(5L, 10L)
                .containsEntry(5L, folder.resolve("checkpoint-5/model.safetensors"))
                .isEqualTo(list(folder.resolve("checkpoint-{step}/model.safetensors")));
        assertThat(list(folder.resolve("x/{step}/at_{step}.npy")).values())
                .containsExactly(folder.resolve("x/5/at_5.npy"), folder.resolve("x/6/at_6.npy"));

        create("tmp-checkpoint-15/model.safetensors");
        assertThat(list(folder)).containsOnlyKeys(5L, 10L);

        create("checkpoint-10/model_1.safetensors");
        assertThatThrownBy(() -> list(folder)).hasMessageContaining("model_1.safetensors may hold averaged weights");

        Files.delete(folder.resolve("checkpoint-10/model_1.safetensors"));
        create("checkpoint-5/ema.safetensors");
        assertThatThrownBy(() -> list(folder)).hasMessageContaining("ema.safetensors may hold averaged weights");
    }

    @Test
    void labelledNumbersAreNoStepsAndAStarStandsForOthers() throws IOException {
        create(
                "a/epoch03-step400-val_loss0.12.ckpt",
                "a/epoch04-step500-val_loss0.1.ckpt",
                "a/last-v1.ckpt",
                "a/x_seed0.npy");
        create("b/step100_20240101-1200.pt", "b/step200_20240101-1300.pt");

        assertThat(list(folder.resolve("a"))).containsOnlyKeys(400L, 500L);
        assertThatThrownBy(() -> list(folder.resolve("b"))).hasMessageContaining("* for what varies");
        assertThat(list(folder.resolve("*/step{step}_*.pt"))).containsOnlyKeys(100L, 200L);
    }

    @Test
    void twoSeriesAreRefusedUnlessOneHasNoArrays() throws IOException {
        create("0100.pt");
        try (OutputStream out = Files.newOutputStream(folder.resolve("scores_100.safetensors"))) {
            Safetensors.write(Map.of("c3", Array.zeros(List.of(4))), Map.of(), out);
        }
        assertThat(list(folder)).containsOnlyKeys(100L);

        create("ema_200.pt");
        assertThatThrownBy(() -> list(folder)).hasMessageContaining("are not named alike");
    }

    private void create(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }
    }

    private static Map<Long, Path> list(Path path) throws IOException {
        return new StepFiles("--samples", path, Optional.empty()).list();
    }
}
