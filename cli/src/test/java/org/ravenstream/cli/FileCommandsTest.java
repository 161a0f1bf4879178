package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.matrix.Layout;

/** The commands that need no broker, and input that is refused before one starts. */
class FileCommandsTest {
    @TempDir
    Path folder;

    @Test
    void everyGeneratedMatrixChecksAsItsOwnRule() throws IOException {
        Path rows = generate("rows.npy", "--per-rule", "7");
        JsonNode counts = Outcome.of("check", rows, "--json").json();

        assertThat(MatrixFile.open(rows).layouts()).containsExactly(Layout.ROWS_BY_RULE);
        assertThat(counts.get("c3").asInt()).isEqualTo(280);
        assertThat(counts.get("rowsByRule")).hasSize(40).allMatch(count -> count.asInt() == 21);
    }

    @Test
    void aRowsByRuleFileCountsWithoutItsHeldOutRulesAndSaysSo() throws IOException {
        Path rows = generate("rows.npy", "--per-rule", "2");
        Path train = generate("train.npy", "--per-rule", "2", "--split", "train");

        assertThat(Outcome.of("check", rows, "--against", rows).out())
                .contains("without its held-out rules 1,16,20,34,37");
        assertThat(copiedMatrices(rows, "--against", rows)).isEqualTo(70);
        assertThat(copiedMatrices(rows, "--against", rows, "--held-out", "none"))
                .isEqualTo(80);
        assertThat(copiedMatrices(rows, "--against", train)).isEqualTo(70);
    }

    @Test
    void aTrainingFileThatCouldBeReadTwoWaysIsRefused() {
        Path rows = generate("rows.npy", "--per-rule", "1");

        Outcome.of("check", rows, "--against", rows).assertRefused(2, "give --held-out none");
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void checkGivesTheCountsOfTheAuthorsChecker() throws IOException {
        Path data = Path.of(System.getProperty("raven.reference"), "genraven");
        JsonNode expected = new ObjectMapper()
                .readTree(data.resolve("samples-expected.json").toFile());
        JsonNode counts = Outcome.of(
                        "check", data.resolve("samples.npy"), "--against", data.resolve("reference-rows.npy"), "--json")
                .json();

        Map<String, String> ourNames = Map.of("exactlyTwo", "c2", "c3OrExactlyTwo", "c23");
        assertThat(expected.properties())
                .hasSize(9)
                .allSatisfy(field -> assertThat(counts.get(ourNames.getOrDefault(field.getKey(), field.getKey())))
                        .isEqualTo(field.getValue()));
    }

    @Test
    void aTruncatedFileIsRefused() throws IOException {
        Path rows = generate("rows.npy", "--per-rule", "2");
        Files.write(rows, Arrays.copyOf(Files.readAllBytes(rows), 1000));

        Outcome.of("check", rows).assertRefused(2, "is truncated");
    }

    @Test
    void aRefusedCommandLeavesAnExistingFile() throws IOException {
        Path rows = generate("rows.npy", "--per-rule", "2");

        Outcome.of("generate", "--per-rule", "0", "--out", rows).assertRefused(2, "--per-rule: 0 is out of range");
        assertThat(MatrixFile.open(rows)).hasSize(80);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "train --name a --model gpt-9 | there is no model 'gpt-9'; use one of set-model",
                "train --name a --model dit-tiny --steps -5 | --steps: -5 is out of range",
                "train --name a --model dit-tiny --held-out 1,40 | there is no rule 40",
                "train --name a --model dit-tiny --set widht=3 | did you mean width?",
                "train --name a --model dit-tiny --steps 1e8 | add --set checkpoint.every=",
                "train --name a --model dit-tiny --config missing.yaml | is not a file",
                "train --name a --model dit-tiny --bootstrap 127.0.0.1:1 | give both --bootstrap and --registry",
                "train --model dit-tiny | Missing required option: '--name=RUN'",
                "watch demo | there are no runs",
                "export demo | nothing to export",
                "export demo --weights out.pt | ending in .safetensors",
                "export demo --metrics m.csv --which raw | --which applies only to --weights",
                "export demo --samples out.txt | ending in .npy"
            })
    void badInputGetsOneLineAndStartsNothing(String command, String message) {
        Path data = folder.resolve("data");

        Outcome.of(Stream.concat(Stream.of(command.split(" ")), Stream.of("--data", data))
                        .toArray())
                .assertRefused(2, message);
        assertThat(data).doesNotExist();
    }

    @Test
    void aDataDirectoryOfALaterFormatIsRefusedUntouched() throws IOException {
        Files.writeString(folder.resolve("format"), "2\n");

        Outcome.of("runs", "--data", folder).assertRefused(2, "has the format 2");
        assertThat(folder.toFile().list()).containsExactly("format");
    }

    @Test
    void aDataDirectoryHeldByAnotherHostIsRefusedWhateverItsClock() throws IOException {
        Files.writeString(folder.resolve("format"), "1\n");
        Path claim = Files.writeString(
                Files.createDirectory(folder.resolve("embedded")).resolve("host"), "other-host");
        AtomicLong clock = new AtomicLong();
        ScheduledExecutorService otherHost = Executors.newSingleThreadScheduledExecutor();
        var unused = otherHost.scheduleAtFixedRate(
                () -> claim.toFile().setLastModified(clock.addAndGet(1000)), 0, 100, TimeUnit.MILLISECONDS);

        try {
            Outcome.of("runs", "--data", folder).assertRefused(1, "in use on the host other-host");
        } finally {
            otherHost.shutdownNow();
        }
        assertThat(folder.resolve("embedded").toFile().list()).containsExactly("host");
    }

    @Test
    void aTaskNeedsARunOfTheGridAndADirectoryOfItsOwn() throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), "grid:\n  model: set-model\n  seed: [0, 1]\n");
        Path data = Files.createDirectory(folder.resolve("study"));
        Files.writeString(data.resolve("task"), "s/set-model/seed=1");

        Outcome.of("sweep", file, "--index", 2, "--data", data).assertRefused(2, "s has no run 2; give 0 to 1");
        Outcome.of("sweep", file, "--index", -1, "--data", data).assertRefused(2, "has no run -1");
        Outcome.of("sweep", file, "--index", 0).assertRefused(2, "give each task its own");
        Outcome.of("sweep", file, "--index", 0, "--data", data)
                .assertRefused(2, "is the directory of s/set-model/seed=1, which is --index 1");
        assertThat(data.resolve("embedded")).doesNotExist();
    }

    @Test
    void aBrokerThatCannotStartSaysWhy() throws IOException {
        Files.writeString(folder.resolve("format"), "1\n");
        Files.writeString(
                Files.createDirectories(folder.resolve("embedded/kafka")).resolve("meta.properties"), "version=9");

        Outcome.of("runs", "--data", folder).assertRefused(1, "the embedded broker did not start (");
    }

    @Test
    void withNoDataThereAreNoRuns() throws IOException {
        assertThat(Outcome.of("runs", "--json", "--data", folder).json()).hasToString("[]");
    }

    private int copiedMatrices(Object... arguments) throws IOException {
        return Outcome.of(Stream.concat(Stream.of("check", "--json"), Stream.of(arguments))
                        .toArray())
                .json()
                .at("/memorized/matrix")
                .asInt();
    }

    private Path generate(String name, String... options) {
        Path file = folder.resolve(name);
        Outcome.of(Stream.concat(Stream.of("generate", "--out", file), Stream.of(options))
                        .toArray())
                .succeeded();
        return file;
    }
}
