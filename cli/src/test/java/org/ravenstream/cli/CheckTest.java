package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.exchange.importing.SuppliedSplit;
import org.ravenstream.models.diffusion.Grids;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.files.ArrayFile;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.files.StoredArray;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;

/** {@code raven check}, beyond the counts of one plain file. */
class CheckTest {
    private static final MatrixSpec DATA = MatrixSpec.DEFAULT;

    @TempDir
    Path folder;

    @Test
    void aControlShowsWhatIsNormalAndEachSampleGetsALine() throws IOException {
        Path train = generate("train.npz", "--split train --per-rule 20 --labels");
        Matrix copy = DATA.matrixAt(Split.TRAIN, 1);
        Path samples = write("samples.npy", List.of(copy, DATA.matrixAt(Split.CONTROL, 0), copy.withoutLastPanel()));
        Path csv = folder.resolve("each.csv");

        JsonNode counts = check(samples, "--against", train, "--control", "--per-sample", csv);
        assertThat(Stream.of("/memorized/row", "/inControl/row", "/controlOverlap/row", "/control/matrices")
                        .map(place -> counts.at(place).asInt()))
                .containsExactly(5, 3, 0, 700);
        assertThat(counts.at("/controlOverlap/panel").asInt()).isPositive();
        assertThat(check(
                        samples,
                        "--against",
                        train,
                        "--control",
                        generate("c.safetensors", "--split control --per-rule 20")))
                .isEqualTo(counts);
        List<String> lines = Files.readAllLines(csv);
        assertThat(lines).hasSize(4);
        assertThat(lines.get(0)).startsWith("index,row1Rules,row2Rules,row3Rules,c3,c3Rules,copiedMatrix,copiedRow1,");
        assertThat(lines.get(1)).isEqualTo("0,2,2,2,true,2,true,true,true,true,true,true,true,true,9");
        assertThat(lines.get(3)).startsWith("2,2,2,,false,,false,true,true,false,");
    }

    @Test
    void answersCountOnlyByTheirLastPanelsInAnyForm() throws IOException {
        List<Matrix> answers = IntStream.range(0, 80)
                .mapToObj(i -> i < 2 ? DATA.matrixAt(Split.TEST, i).withoutLastPanel() : DATA.matrixAt(Split.TEST, i))
                .toList();
        // A whole other matrix is C3, but its last panel does not answer the puzzle.
        List<Matrix> cheating = new ArrayList<>(answers);
        cheating.set(
                0,
                DATA.matrices(Split.TRAIN)
                        .filter(other -> !Checker.check(answers.get(0).withLastPanel(other.lastPanel()))
                                .isC3())
                        .findFirst()
                        .orElseThrow());
        JsonNode counts = check("--completions", write("whole.npy", cheating));
        assertThat(Stream.of("answers", "correct", "heldOut/answers", "heldOut/correct")
                        .map(place -> counts.at("/completion/" + place).asInt()))
                .containsExactly(80, 78, 10, 9);

        Path slots = floats(
                "slots",
                Map.of(
                        "x",
                        Array.tabulate(
                                List.of(80, 9, 3), i -> answers.get(i / 27).lastPanel()[i % 27])));
        Path pictures = floats(
                "pictures",
                Map.of(
                        "x",
                        Array.tabulate(
                                List.of(80, 3, 3, 3), i -> answers.get(i / 27).lastPanel()[i % 9 * 3 + i % 27 / 9])));
        assertThat(check(slots, "--completions")).isEqualTo(counts);
        assertThat(check(pictures, "--completions", "--layout", "grid")).isEqualTo(counts);
        Outcome.of("check", pictures, "--completions").assertRefused(2, "give --layout grid or --layout grid-last");
        Outcome.of("check", folder.resolve("whole.npy"), "--completions", "--data-seed", "1")
                .assertRefused(2, "does not hold the test puzzles of the data seed 1");
    }

    @Test
    void whatCouldBeReadTwoWaysNamesTheFlagThatSettlesIt() throws IOException {
        Array raw = Array.tabulate(
                List.of(8, 81, 3), i -> DATA.matrixAt(Split.TEST, i / 243).cell(i % 243));
        Array normalised = Array.tabulate(raw.shape(), i -> Grids.normalise(Channel.ALL.get(i % 3), raw.values()[i]));
        Path file = floats(
                "many",
                Map.of("raw", raw, "scaled", normalised, "square", new Array(raw.values(), List.of(8, 9, 9, 3))));

        Outcome.of("check", file)
                .assertRefused(2, "raw (8, 81, 3), scaled (8, 81, 3), square (8, 9, 9, 3); name one with --key");
        Outcome.of("check", file, "--key", "scaled").assertRefused(2, "give --values normalised");
        Outcome.of("check", file, "--key", "square").assertRefused(2, "give --layout panels or --layout grid-last");
        Outcome.of("check", file, "--key", "rew").assertRefused(2, "has no array rew");
        Outcome.of(
                        "check",
                        write("ours.npz", List.of(DATA.matrixAt(Split.TEST, 0))),
                        "--against",
                        file,
                        "--key",
                        "scaled")
                .assertRefused(2, "give --train-values normalised");
        JsonNode counts = check(file, "--key", "raw");
        assertThat(counts.get("c3").asInt()).isEqualTo(8);
        assertThat(check(file, "--key", "scaled", "--values", "normalised")).isEqualTo(counts);
        assertThat(check(file, "--key", "square", "--layout", "panels")).isEqualTo(counts);
        assertThat(check(file, "--key", "scaled", "--values", "raw")).isNotEqualTo(counts);
    }

    @Test
    void heldOutRulesNeverSlipIntoATrainingSplit() throws IOException {
        Path train = generate("train.npy", "--split train --per-rule 3 --held-out 0,39 --labels");
        StoredArray labels =
                ArrayFile.open(folder.resolve("train.rules.npy")).arrays().get("");
        List<Integer> found =
                MatrixFile.open(train).stream().map(SuppliedSplit::ruleOf).toList();

        assertThat(found).hasSize(114).doesNotContain(-1, 0, 39);
        assertThat(IntStream.range(0, 114).mapToObj(i -> (int) labels.get(i))).isEqualTo(found);
        Outcome.of("train", "--name", "x", "--model", "dit-tiny", "--train", train, "--data", folder.resolve("unused"))
                .assertRefused(2, "matrix 0 has a row of the held-out rule 1");
    }

    private static JsonNode check(Object... arguments) throws IOException {
        return Outcome.of(Stream.concat(Stream.of("check", "--json"), Stream.of(arguments))
                        .toArray())
                .json();
    }

    private Path generate(String name, String options) {
        Path file = folder.resolve(name);
        Outcome.of(Stream.concat(Stream.of("generate", "--out", file), Stream.of(options.split(" ")))
                        .toArray())
                .succeeded();
        return file;
    }

    private Path write(String name, List<Matrix> matrices) throws IOException {
        MatrixWriter.write(folder.resolve(name), Layout.GRID, matrices.size(), matrices.iterator());
        return folder.resolve(name);
    }

    private Path floats(String name, Map<String, Array> arrays) throws IOException {
        Path file = folder.resolve(name + ".safetensors");
        AtomicFile.write(file, out -> Safetensors.write(arrays, Map.of(), out));
        return file;
    }
}
