package org.ravenstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.pictures.Pictures;

/** Runs on eight-choice puzzles through the whole pipeline, on the embedded broker. In a command, @ is the test's folder. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Slow
class ChoicesTest {
    private static final String SMALL =
            " --set batch=2 --set side=8 --set checkpoint.first=20 --set sample.shard-size=8 --exit";

    private Path folder;

    @BeforeAll
    void train(@TempDir Path directory) throws Exception {
        folder = directory;
        assertThat(
                        run("train --name a --model arii-tiny --steps 20 --set data.configuration=center,3x3 --set data.per-configuration=30"
                                        + SMALL)
                                .succeeded()
                                .out())
                .containsPattern("a  step 20 +accuracy +test 0\\.\\d{3} \\[");
    }

    @AfterAll
    void stopTheBroker() throws IOException {
        RavenProcess.killBroker(folder.resolve("data"));
    }

    @Test
    void theFiguresCountTheAnswersAndTheAnswersAreToTheGeneratorsPuzzles() throws Exception {
        run("export a --answers @answers.csv --metrics @metrics.csv").succeeded();
        List<CSVRecord> answers = rows("answers.csv").stream()
                .filter(row -> row.get("split").equals("test"))
                .toList();
        Map<String, String> counts = new HashMap<>();
        rows("metrics.csv").stream()
                .filter(row ->
                        row.get("step").equals("20") && row.get("meanFromStep").isEmpty())
                .forEach(row -> counts.put(
                        row.get("name") + " " + row.get("labels"), row.get("count") + "/" + row.get("total")));
        IRavenSpec spec = new IRavenSpec(0, List.of(Configuration.CENTER, Configuration.GRID_3X3), 30);
        List<String> codes = answers.stream()
                .flatMap(row -> Splitter.on(' ').splitToStream(row.get("codes")))
                .toList();

        assertThat(answers)
                .extracting(row -> Integer.valueOf(row.get("target")))
                .isEqualTo(IntStream.range(0, 12)
                        .mapToObj(index -> spec.puzzleAt(Split.TEST, index).target())
                        .toList());
        assertThat(counts)
                .containsEntry(
                        "accuracy split=test",
                        answers.stream()
                                        .filter(row -> row.get("choice").equals(row.get("target")))
                                        .count() + "/12")
                .containsKeys(
                        "accuracy group=3x3 split=validation",
                        "accuracy rule=layout constant split=test",
                        "perplexity split=test")
                .containsEntry(
                        "code-usage bin=" + codes.get(0) + " split=test",
                        Collections.frequency(codes, codes.get(0)) + "/" + 12 * 80);
        run("export a --answers @test.csv --recipe reasoner:split=test --step last")
                .succeeded();
        assertThat(rows("test.csv"))
                .extracting(row -> row.get("split"))
                .hasSize(12)
                .containsOnly("test");
        run("export a --answers @x.csv --recipe reasoner:split=train")
                .assertRefused(2, "has no answers by reasoner:split=train");
        run("export a --train @train.npy").assertRefused(2, "has no matrices");
    }

    @Test
    void itsArchiveGivesTheSameAnswersAndAReplayAndAReportCoverIt() throws Exception {
        run("archive a --out @a.zip").succeeded();
        run("restore @a.zip --name b").succeeded();
        run("export a --answers @a.csv").succeeded();
        run("export b --answers @b.csv").succeeded();

        assertThat(folder.resolve("b.csv")).hasSameTextualContentAs(folder.resolve("a.csv"));
        assertThat(run("replay b --recipe reasoner:weights=averaged,split=test --step last")
                        .succeeded()
                        .out())
                .containsPattern("weights=averaged, step 20 +0\\.\\d{3}");
        run("report b --out @report").succeeded();
        assertThat(folder.resolve("report/report.md"))
                .content()
                .contains("| test", "code usage by rule")
                .doesNotContain("C3");

        run("delete b --yes").succeeded();
        assertThat(run("tail answers").jsonLines())
                .anyMatch(line -> line.get("value").isNull());
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+", disabledReason = "no reference data")
    void realPuzzlesImportWithTheirPixelsAndTrain() throws Exception {
        Path real = Path.of(System.getProperty("raven.reference"), "i-raven");
        assertThat(Outcome.of("import", "--dataset", real, "--data", folder.resolve("data"))
                        .succeeded()
                        .out())
                .startsWith("14 puzzles: 7 train, 2 validation, 5 test");
        assertThat(run("train --name real --model sran-tiny --dataset i-raven --steps 2" + SMALL)
                        .succeeded()
                        .out())
                .contains("accuracy    validation");

        String id = Streams.stream(run("runs --json").json())
                .filter(run -> run.get("name").asText().equals("real"))
                .findFirst()
                .orElseThrow()
                .get("dataset")
                .asText();
        assertThat(run("datasets").out()).containsPattern(id + " +i-raven +choices +7 +2 +5 +1\n");
        run("delete --dataset i-raven --yes").assertRefused(2, "is used by real");
        String listing = Files.readString(real.resolve("README.md"));
        assertThat(run("tail puzzles." + id).jsonLines()).hasSize(14).allSatisfy(line -> {
            JsonNode puzzle = line.get("value");
            byte[] pixels = Pictures.inflate(
                            160,
                            Bytes.toArray(Streams.stream(puzzle.get("pixels"))
                                    .map(JsonNode::intValue)
                                    .toList()))
                    .pixels();
            assertThat(listing)
                    .contains(puzzle.get("source").asText().replace("i-raven/", "| ") + " | " + puzzle.get("target")
                            + " | "
                            + IntStream.range(0, pixels.length)
                                    .map(i -> Byte.toUnsignedInt(pixels[i]))
                                    .sum() + " |");
        });
    }

    @Test
    @EnabledIfSystemProperty(
            named = "raven.python",
            matches = ".+",
            disabledReason = "no Python with confluent-kafka is named")
    void confluentsPythonClientReadsThePuzzlesAndTheAnswers() throws Exception {
        assertThat(ConfluentClient.use(run("address").succeeded().out(), "a"))
                .containsPattern("(?m)^raven\\.answers [1-9]")
                .containsPattern("(?m)^raven\\.puzzles\\.\\w+ 60$");
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+", disabledReason = "no reference data")
    void picturesThatAreSmallerThanTheModelsAreEnlarged() {
        run("import --dataset " + Path.of(System.getProperty("raven.reference"), "i-raven") + " --name small --side 8")
                .succeeded();

        assertThat(run("train --name enlarged --model arii-tiny --dataset small --steps 2"
                                + SMALL.replace("side=8", "side=16"))
                        .succeeded()
                        .out())
                .contains("accuracy    test");
    }

    @Test
    void aReportReadsTheRulesFromTheCodesOfARegimesRun() throws Exception {
        run("train --name unseen --model arii-small --steps 2 --set data.configuration=center,2x2 --set data.unseen=dark-colours"
                        + " --set data.per-configuration=500 --set batch=2 --set side=24 --set width=8 --set answer.count=128"
                        + " --set sample.shard-size=64 --exit")
                .succeeded();
        run("report unseen --out @unseen --metric loss").succeeded();
        run("delete unseen --yes").succeeded();

        assertThat(folder.resolve("unseen/codes.md"))
                .content()
                .containsPattern("unseen( +\\| 0\\.\\d{3}){3}( +\\| 128){2} ");
        assertThat(folder.resolve("unseen/configurations.md")).content().containsPattern("2x2 +\\| center");
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+", disabledReason = "no reference data")
    void aRunAnswersRealFilesAsItAnswersTheirImport() throws Exception {
        Path real = Path.of(System.getProperty("raven.reference"), "i-raven");
        run("import --dataset " + real + " --name answered --side 16").succeeded();
        run("train --name judge --model arii-tiny --dataset answered --steps 20" + SMALL.replace("side=8", "side=16"))
                .succeeded();
        run("export judge --answers @logged.csv --recipe reasoner:split=test").succeeded();
        run("answer judge --dataset " + real + " --split test --out @files.csv").succeeded();
        String counts = run("answer judge --dataset " + real + " --out @all.csv")
                .succeeded()
                .out();
        run("delete judge --yes").succeeded();

        assertThat(rows("files.csv").stream().map(row -> row.get("group") + row.get("target") + row.get("choice")))
                .hasSize(5)
                .containsExactlyElementsOf(rows("logged.csv").stream()
                        .map(row -> row.get("group") + row.get("target") + row.get("choice"))
                        .toList());
        long right = rows("all.csv").stream()
                .filter(row -> row.get("choice").equals(row.get("target")))
                .count();
        assertThat(counts).containsPattern("out-in-grid +[0-2] +2 ").containsPattern("all +" + right + " +14 ");
    }

    @Test
    void aDamagedFileIsNamedAndNotAnswered() throws Exception {
        Files.writeString(Files.createDirectory(folder.resolve("damaged")).resolve("RAVEN_0_test.npz"), "no arrays");

        Outcome outcome = run("answer a --dataset @damaged");

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).contains("not answered: damaged/RAVEN_0_test.npz", "has no puzzles to answer");
        run("answer a --dataset @damaged --split control").assertRefused(2, "give train or validation or test");
    }

    @Test
    void mistakesAreRefused() throws Exception {
        Files.createDirectory(folder.resolve("empty"));

        run("import --dataset @empty").assertRefused(2, "has no puzzles");
        run("import --dataset @absent").assertRefused(2, "does not exist");
        run("import --dataset @empty --side 4").assertRefused(2, "--side: 4 is out of range");
        run("import --dataset @empty --loss @x.csv").assertRefused(2, "--loss applies to a run");
        run("import --dataset @empty --key x").assertRefused(2, "--key applies to a run");
        run("import --name x --loss @x.csv --side 80").assertRefused(2, "--side applies only to --dataset");
        run("train --name x --model arii --dataset absent").assertRefused(2, "there is no dataset 'absent'");
        run("replay a --task generate").assertRefused(2, "has no solver for this task");
    }

    private List<CSVRecord> rows(String file) throws IOException {
        try (CSVParser parser = CSVParser.parse(
                folder.resolve(file),
                UTF_8,
                CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.getRecords();
        }
    }

    private Outcome run(String command) {
        return Outcome.of(Splitter.on(' ')
                .splitToStream(command + " --data @data")
                .map(word -> word.replace("@", folder + "/"))
                .toArray());
    }
}
