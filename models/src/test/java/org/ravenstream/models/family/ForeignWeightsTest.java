package org.ravenstream.models.family;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ArrayFile;

class ForeignWeightsTest {
    private final Presets preset = Presets.of("dit-tiny", "width=8", "depth=2");
    private final Map<String, Array> one = preset.randomWeights(0.1);
    private final Map<String, Array> other = preset.randomWeights(0.3);

    @TempDir
    Path folder;

    @Test
    void aSingleNetworkIsBothRawAndAveraged() throws IOException {
        ForeignWeights read =
                ForeignWeights.of(save(Map.of("_orig_mod.module.", one)), preset.model(), List.of(), Optional.empty());
        assertThat(List.of(read.raw(), read.averaged())).allSatisfy(weights -> assertSame(weights, one));
    }

    @Test
    void anAverageOfTheTrainedTensorsAloneIsStillTaken() throws IOException {
        ArrayFile file = save(Map.of("model.", one, "ema.", Maps.filterKeys(other, name -> !name.equals("pos_embed"))));
        Map<String, Array> averaged = ForeignWeights.of(file, preset.model(), List.of(), Optional.empty())
                .averaged();
        assertThat(averaged).containsOnlyKeys(one.keySet());
        assertThat(averaged.get("x_embedder.proj.weight").values())
                .isEqualTo(other.get("x_embedder.proj.weight").values());
    }

    @Test
    void twoKeysNameTheRawNetworkAndThenTheAveragedOne() throws IOException {
        ForeignWeights read = ForeignWeights.of(
                save(Map.of("student.", one, "a_teacher.", other)),
                preset.model(),
                List.of("student", "a_teacher"),
                Optional.empty());
        assertSame(read.raw(), one);
        assertSame(read.averaged(), other);
    }

    @Test
    void wrappersAreDroppedAndAnAverageIsFoundWithoutItsDots() throws IOException {
        ArrayFile file = save(Map.of(
                "model.", renamed(one, name -> name.replaceFirst("(blocks\\.\\d\\.)", "$1_orig_mod.")),
                "model_ema.net", renamed(other, name -> name.replace(".", ""))));

        ForeignWeights read = ForeignWeights.of(file, preset.model(), List.of(), Optional.empty());

        assertSame(read.raw(), one);
        assertSame(read.averaged(), other);
        assertThat(read.description()).isEqualTo("raw weights from model. and averaged ones from model_ema.net");
    }

    @Test
    void aWrappersOnlineModelIsTheRawOne() throws IOException {
        ForeignWeights read = ForeignWeights.of(
                save(Map.of("ema.online_model.", one, "ema.ema_model.", other)),
                preset.model(),
                List.of(),
                Optional.empty());

        assertSame(read.raw(), one);
        assertSame(read.averaged(), other);
    }

    @Test
    void anAverageWithOtherNamesIsLeftOutOnlyOnRequest() throws IOException {
        ArrayFile file = save(Map.of("", one, "ema/shadow_params/", Map.of("0", other.get("pos_embed"))));

        assertThatThrownBy(() -> ForeignWeights.of(file, preset.model(), List.of(), Optional.empty()))
                .hasMessageContainingAll("ema/shadow_params/0", "--key ''");
        assertSame(
                ForeignWeights.of(file, preset.model(), List.of(""), Optional.empty())
                        .averaged(),
                one);
    }

    @Test
    void theHeadsThatAFileStatesMustAgree() throws IOException {
        ArrayFile silent = save(Map.of("", one));
        ArrayFile stating = new ArrayFile(silent.path(), silent.arrays(), Map.of("num_heads", "4", "head_dim", "2"));

        assertThatThrownBy(() -> ForeignWeights.of(stating, preset.model(), List.of(), Optional.of("2")))
                .hasMessageContainingAll("states num_heads=4", "--set heads=4");
        assertThat(ForeignWeights.of(stating, preset.model(), List.of(), Optional.of("4"))
                        .description())
                .endsWith("as the file states");
        assertThat(ForeignWeights.of(silent, preset.model(), List.of(), Optional.of("2"))
                        .description())
                .contains("2 heads, which the file does not state");
    }

    @Test
    void severalNetworksNeedKeys() throws IOException {
        ArrayFile file = save(Map.of("net.", one, "ema_fast.", one, "ema_slow.", other));
        assertThatThrownBy(() -> ForeignWeights.of(file, preset.model(), List.of(), Optional.empty()))
                .hasMessageContainingAll("ema_fast., ema_slow., net.", "--key");

        ForeignWeights read = ForeignWeights.of(file, preset.model(), List.of("net", "ema_slow"), Optional.empty());
        assertSame(read.raw(), one);
        assertSame(read.averaged(), other);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dit-tiny | width=8 | depth=1 | has the further tensor blocks.1.",
                "dit-tiny | width=8 | depth=3 | lacks the tensor blocks.2.",
                "dit-tiny | width=16 | depth=2 | has x_embedder.proj.weight in the shape (8, 3,",
                "gpt2-tiny | depth=1 | depth=1 | has none of this model's tensors"
            })
    void anotherNetworkIsRefused(String model, String first, String second, String cause) throws IOException {
        ArrayFile file = save(Map.of("", one));
        assertThatThrownBy(() ->
                        ForeignWeights.of(file, Presets.of(model, first, second).model(), List.of(), Optional.empty()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    private static Map<String, Array> renamed(Map<String, Array> network, UnaryOperator<String> name) {
        return network.keySet().stream().collect(Collectors.toMap(name, network::get));
    }

    private static void assertSame(Map<String, Array> actual, Map<String, Array> expected) {
        assertThat(actual)
                .containsOnlyKeys(expected.keySet())
                .allSatisfy((name, array) ->
                        assertThat(array.values()).isEqualTo(expected.get(name).values()));
    }

    private ArrayFile save(Map<String, Map<String, Array>> networks) throws IOException {
        Map<String, Array> all = new HashMap<>();
        networks.forEach((prefix, network) -> network.forEach((name, array) -> all.put(prefix + name, array)));
        Path file = folder.resolve("weights.safetensors");
        AtomicFile.write(file, out -> Safetensors.write(all, Map.of(), out));
        return ArrayFile.open(file);
    }
}
