package org.ravenstream.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.primitives.Floats;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.metrics.BuiltIn;

/** Replay, plugins, forks, sweeps and reports, on the embedded broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Slow
class ResearchLoopTest {
    private static final String TINY =
            " --model dit-tiny --per-rule 5 --steps 40 --set data.test-per-rule=1 --set width=8 --set depth=1 --set batch=4"
                    + " --set checkpoint.first=20 --set checkpoint.every=20 --set rate.decay-share=0 --set sample.shard-size=16 --set generate.steps=2"
                    + " --set generate.count=16 --set generate.final-count=16 --set complete.count=0 --set complete.final-count=0 --exit";

    private Path folder;

    @BeforeAll
    void trainWithARecipeAndAPluginFromTheStart(@TempDir Path directory) throws Exception {
        folder = directory;
        run("train --name base --recipe ddpm:steps=3,count=32,every=1 --plugins "
                        + TestPlugins.jar(folder, "early", TestPlugins.Early.class) + TINY)
                .succeeded();
    }

    @AfterAll
    void stopTheBroker() throws IOException {
        RavenProcess.killBroker(folder.resolve("data"));
    }

    @Test
    void aReplayGivesTheFiguresOfTheLiveRecipeAndMoreSamplesKeepTheFirst() throws Exception {
        run("train --name plain" + TINY).succeeded();
        assertThat(run("replay plain --recipe ddpm:steps=3 --count 16 --from 20")
                        .succeeded()
                        .err())
                .contains("2 shards to draw");
        String recipe = listed("plain").at("/recipes/1/id").asText();
        run("export plain --recipe " + recipe + " --samples " + folder.resolve("few.npy"))
                .succeeded();

        assertThat(run("replay plain --recipe ddpm:steps=3 --count 32")
                        .succeeded()
                        .err())
                .contains("4 shards to draw");
        assertThat(run("replay plain --recipe ddpm:steps=3,count=32")
                        .succeeded()
                        .err())
                .contains("drawn already");

        Predicate<CSVRecord> replayed =
                row -> row.get("recipe").equals(recipe) && BuiltIn.EVALUATORS.contains(row.get("evaluator"));
        assertThat(figures("plain", replayed, "run")).isNotEmpty().isEqualTo(figures("base", replayed, "run"));
        run("export plain --recipe " + recipe + " --samples " + folder.resolve("more.npy"))
                .succeeded();
        assertThat(MatrixFile.open(folder.resolve("more.npy")))
                .hasSize(32)
                .startsWith(MatrixFile.open(folder.resolve("few.npy")).toArray(Matrix[]::new));
    }

    @Test
    void aReplayThatFailsCanBeGivenUp() throws Exception {
        run("train --name flow" + TINY.replace("dit-tiny", "sit-tiny").replace("--steps 40", "--steps 20"))
                .succeeded();
        Outcome failed = run("replay flow --recipe sde:steps=2,diffusion=sbdm --count 16 --step last");
        assertThat(failed.exitCode()).isEqualTo(1);
        assertThat(failed.err()).contains("NaN", "--cancel");
        assertThat(listed("flow").get("state").asText()).isEqualTo("failed");

        assertThat(run("replay flow --cancel").succeeded().out()).contains("flow: finished");
        assertThat(listed("flow").get("recipes")).hasSize(1);
    }

    @Test
    void anEvaluatorAddedAfterwardsGivesTheSameFiguresAndItsVersionsStayApart() throws Exception {
        assertThat(run("replay base --evaluator late --plugins "
                                + TestPlugins.jar(folder, "late", TestPlugins.Late.class))
                        .succeeded()
                        .out())
                .contains("base  step 40  late  gaps");
        run("replay base --evaluator late --plugins " + TestPlugins.jar(folder, "revised", TestPlugins.Revised.class))
                .succeeded();

        List<Map<String, String>> early = figures("base", row -> isOf(row, "early", 1), "evaluator", "version");
        assertThat(early)
                .hasSize(6)
                .isEqualTo(figures("base", row -> isOf(row, "late", 1), "evaluator", "version").stream()
                        .map(row -> Maps.transformValues(
                                row, text -> text.equals("gaps") ? "" : text.replace("gaps-v1", "gaps")))
                        .toList())
                .isEqualTo(figures("base", row -> isOf(row, "late", 2), "evaluator", "version"));
    }

    @Test
    void aPluginThatThrowsOrHangsHarmsOnlyItself() throws Exception {
        run("train --name beside --plugins "
                        + TestPlugins.jar(folder, "bad", TestPlugins.Throws.class, TestPlugins.Hangs.class) + TINY)
                .succeeded();
        assertThat(run("evaluators").succeeded().out())
                .containsPattern("consistency +2 +0 +\\d+ +0 +0\n")
                .containsPattern("throws +1 +0 +0 +[1-9]\\d* +0\n");
        assertThat(run("dead-letters").out()).contains("StackOverflowError");
    }

    @Test
    void anUnusablePluginIsRefusedWithItsCause() throws Exception {
        run("runs --plugins " + TestPlugins.jar(folder, "taken", TestPlugins.Consistency.class))
                .assertRefused(2, "the evaluator name 'consistency' is taken");
        run("runs --plugins " + TestPlugins.jar(folder, "wrong", TestPlugins.class))
                .assertRefused(2, "TestPlugins not a subtype");
        run("runs --plugins " + Files.writeString(folder.resolve("text.jar"), "text"))
                .assertRefused(2, "is not a jar");
    }

    @Test
    void aForkOrAnExtensionEndsWithTheWeightsOfOneLongerRun() throws Exception {
        run("train --name short" + TINY.replace("--steps 40", "--steps 20")).succeeded();
        assertThat(run("fork short --name twig --steps 40 --exit").succeeded().err())
                .contains("forked from short at step 20, with its optimiser's state");
        run("extend short --steps 40 --exit").succeeded();

        assertThat(weights("twig", 40))
                .isEqualTo(weights("base", 40))
                .isEqualTo(weights("short", 40))
                .isNotEqualTo(weights("base", 20));
        assertThat(listed("twig").get("checkpoints")).hasToString("[20,40]");
        run("rename short trunk").succeeded();
        run("note twig =why").succeeded();
        assertThat(run("runs").out()).containsPattern("twig .*forked from trunk at step 20; =why");
        run("rename trunk base").assertRefused(2, "there is a run 'base' already");
        run("fork base --name wide --step 20 --set width=16").assertRefused(2, "change the network");
        run("fork base --name late").assertRefused(2, "give --steps more than that");
        run("extend base --steps 30").assertRefused(2, "already ends at step 40");
    }

    @Test
    void thinnedCheckpointsKeepTheirFiguresAndAForkOfAnOldOneStartsAFreshOptimiser() throws Exception {
        assertThat(run("train --name thin --set checkpoint.keep-every=0" + TINY.replace("--steps 40", "--steps 200"))
                        .succeeded()
                        .err())
                .contains("keeps 9 of 11 checkpoints, at steps 0, 20, 40, 60, 80, 100, 140, 180, 200.");
        JsonNode thin = listed("thin");
        assertThat(thin.get("thinned")).hasToString("[120,160]");
        assertThat(folder.resolve("data/checkpoints/" + thin.get("id").asText() + "/1")
                        .toFile()
                        .list())
                .containsExactlyInAnyOrder("0", "20", "40", "60", "80", "100", "140", "180", "200");
        assertThat(figures("thin", row -> row.get("step").equals("120"))).hasSizeGreaterThan(100);

        run("replay thin --step 120").assertRefused(2, "has thinned its checkpoint at step 120");
        assertThat(run("fork thin --name fresh --step 20 --steps 40 --exit")
                        .succeeded()
                        .err())
                .contains("with a fresh optimiser, since that checkpoint's resume state is gone");
        assertThat(weights("fresh", 20)).isEqualTo(weights("thin", 20));
        assertThat(weights("fresh", 40)).isNotEqualTo(weights("thin", 40));
    }

    @Test
    void aSweepContinuesAndItsReportHasTheMeanOverSeeds() throws Exception {
        String settings = Splitter.on(" --set ")
                .splitToStream(TINY.replace(" --exit", ""))
                .skip(1)
                .map(pair -> "  " + pair.replace("=", ": ") + "\n")
                .collect(joining());
        Path file = Files.writeString(
                folder.resolve("=a_b.yaml"),
                "settings:\n  steps: 20\n  per-rule: 5\n" + settings + "grid:\n  model: dit-tiny\n  seed: [0]\n");
        assertThat(run("sweep " + file + " --dry-run").succeeded().out())
                .contains("=a_b/dit-tiny/seed=0", "1 runs on 1 datasets", "sbatch --array=0-0");
        run("sweep " + file).succeeded();
        Files.writeString(file, Files.readString(file).replace("[0]", "[0, 1]"));
        run("rename =a_b/dit-tiny/seed=0 =a_b/dit-tiny/seed=00").succeeded();
        assertThat(run("sweep " + file).succeeded().err())
                .contains("seed=1: dit-tiny")
                .doesNotContain("seed=0: dit-tiny");

        Path report = folder.resolve("report");
        run("report =a_b --metric valid,loss --out " + report).succeeded();
        run("report =a_b --metric valid --html --out " + report).succeeded();
        double mean = (listed("=a_b/dit-tiny/seed=00").at("/figures/valid").asDouble()
                        + listed("=a_b/dit-tiny/seed=1").at("/figures/valid").asDouble())
                / 2;
        CSVRecord row = rows(report.resolve("results.csv")).get(0);
        assertThat(row.get("run")).isEqualTo("'=a_b/dit-tiny (2 seeds)");
        assertThat(Double.valueOf(row.get("valid"))).isCloseTo(mean, within(1e-12));
        assertThat(report.toFile().list())
                .containsExactlyInAnyOrder(
                        "report.md",
                        "report.html",
                        "results.md",
                        "results.csv",
                        "results.tex",
                        "onsets.md",
                        "onsets.csv",
                        "onsets.tex",
                        "valid.svg",
                        "loss.svg");
        assertThat(report.resolve("report.html"))
                .content()
                .contains("data:image/svg+xml")
                .doesNotContain("http://", "<script");
        theSweepIsMovedExportedAndDeletedByItsName();
    }

    private void theSweepIsMovedExportedAndDeletedByItsName() throws Exception {
        Path archive = folder.resolve("sweep.zip");
        Path out = Files.createDirectory(folder.resolve("exports"));
        run("archive =a_b --out " + archive).succeeded();
        run("restore " + archive).assertRefused(2, "so nothing was restored");
        run("restore " + archive + " --name copy").succeeded();
        assertThat(figures("copy", row -> true, "run"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(figures("=a_b", row -> true, "run"));

        run("export copy --samples " + out.resolve("s.npy") + " --tensorboard " + out)
                .succeeded();
        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder(
                        "s-copy+dit-tiny+seed=00.npy",
                        "s-copy+dit-tiny+seed=1.npy",
                        "copy+dit-tiny+seed=00",
                        "copy+dit-tiny+seed=1");
        assertThat(run("pause copy").succeeded().out().lines()).hasSize(2);
        assertThat(run("delete copy").err())
                .contains("copy/dit-tiny/seed=00: finished", "copy/dit-tiny/seed=1: finished", "nothing was deleted");
        assertThat(run("delete copy --yes").succeeded().out()).contains("the 2 runs of the sweep 'copy'");
    }

    @Test
    void aHistoryIsPlayedBackInOrderAndPlotted() throws Exception {
        assertThat(run("watch base --replay --json").jsonLines().stream()
                        .map(line -> line.get("step").asInt()))
                .isSorted()
                .contains(0, 20, 40);
        assertThat(run("plot base --metric solvers,gaps,rules-c3 --format pdf --label Mine --out "
                                + folder.resolve("plots"))
                        .succeeded()
                        .out()
                        .lines())
                .map(line -> Path.of(line).getFileName().toString())
                .contains("solvers.pdf", "gaps-early-generate.pdf", "rules-c3-Mine.pdf");
        run("plot base --metric c4").assertRefused(2, "did you mean c3?");
    }

    @Test
    void panelsBecomeOneFigureOfTheGivenSize() throws Exception {
        String figure = "plot base --panel valid+c3 --panel rules-c3,title=Map --out " + folder.resolve("figure");
        Path file = Path.of(run(figure + " --size 3.25x4in --columns 1 --xlim 20.. --ylim -1..2 --hide chance")
                .succeeded()
                .out()
                .strip());

        assertThat(file)
                .hasFileName("figure.svg")
                .content()
                .contains("width=\"234pt\"", ">(b)<", ">Map<", ">valid<", ">C3<", ">-1<")
                .doesNotContain("chance");
        run(figure + " --size 3.25x2").assertRefused(2, "is not a size");
        run(figure + " --size 3.25x2in --width 300").assertRefused(2, "does not go with --size");
        run(figure + " --metric c3").assertRefused(2, "does not go with --panel");
    }

    private static boolean isOf(CSVRecord row, String evaluator, int version) {
        return row.get("evaluator").equals(evaluator)
                && row.get("version").equals(String.valueOf(version))
                && row.get("meanFromStep").isEmpty();
    }

    private List<Map<String, String>> figures(String run, Predicate<CSVRecord> wanted, String... without)
            throws Exception {
        run("export " + run + " --metrics " + folder.resolve("m.csv")).succeeded();
        return rows(folder.resolve("m.csv")).stream()
                .filter(wanted)
                .map(row ->
                        Maps.filterKeys(row.toMap(), key -> !List.of(without).contains(key)))
                .toList();
    }

    private static List<CSVRecord> rows(Path file) throws IOException {
        return CSVFormat.RFC4180
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(Files.readString(file)))
                .getRecords();
    }

    private Map<String, List<Float>> weights(String run, long step) throws Exception {
        try (Stream<Path> files = Files.walk(folder.resolve(
                        "data/checkpoints/" + listed(run).get("id").asText()));
                InputStream in = Files.newInputStream(files.filter(file -> file.endsWith(step + "/weights.safetensors")
                                && !file.endsWith("0/" + step + "/weights.safetensors"))
                        .findFirst()
                        .orElseThrow())) {
            return Maps.transformValues(Safetensors.read(in), array -> Floats.asList(array.values()));
        }
    }

    private JsonNode listed(String name) throws Exception {
        return run("runs --json")
                .json()
                .valueStream()
                .filter(run -> run.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Each command has a thread of its own, which takes its plugins with it. */
    private Outcome run(String command) throws Exception {
        return CompletableFuture.supplyAsync(
                        () -> Outcome.of((Object[]) (command + " --data " + folder.resolve("data")).split(" ")),
                        task -> new Thread(task).start())
                .get();
    }
}
