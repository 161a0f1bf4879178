package org.ravenstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The paper's kinds of experiment, through real commands on the embedded broker. */
@Slow
class ExperimentsTest {
    private static final String SMALL = " --per-rule 10 --set data.test-per-rule=1 --set sample.shard-size=40"
            + " --set generate.count=0 --set generate.final-count=40 --set complete.count=0 --set batch=4 --exit";
    private static final String SIT =
            " --model sit-tiny --set width=8 --set depth=1 --set generate.steps=2 --set complete.steps=2";

    @TempDir
    static Path folder;

    @AfterAll
    static void stopTheBroker() throws IOException {
        RavenProcess.killBroker(folder.resolve(".raven"));
    }

    @Test
    void severalRecipesRunOnTheirOwnSchedulesAndOneThatTurnsNanFailsAlone() throws Exception {
        Outcome trained = run("train --name many --steps 10 --held-out none --set conditional=true" + SIT + SMALL
                + " --recipe heun:steps=2,3,count=40,every=1 --recipe tds:steps=3,particles=2 --recipe random"
                + " --recipe probe:reductions=pca,components=8,pca-per-rule=2,sizes=5,test-per-rule=3,steps=10,map-per-rule=2"
                + " --recipe sde:steps=2,diffusion=sbdm,count=40");

        assertThat(trained.exitCode()).as(trained.err()).isEqualTo(1);
        assertThat(trained.err()).containsPattern("generate-sde-\\w+.* step 10.*NaN");
        assertThat(run("watch many --json --replay")
                        .out()
                        .lines()
                        .map(ExperimentsTest::parse)
                        .filter(line -> line.get("meanFromStep").isNull() && isHeadline(line))
                        .map(line -> line.get("solver").asText().replaceFirst(" .*", "") + " at " + line.get("step")
                                + " of " + line.get("total")))
                .containsExactlyInAnyOrder(
                        "euler at 10 of 40",
                        "heun at 0 of 40",
                        "heun at 0 of 40",
                        "heun at 10 of 40",
                        "heun at 10 of 40",
                        "repaint at 10 of 40",
                        "tds at 10 of 80",
                        "random at 10 of 40",
                        "probe at 0 of 120",
                        "probe at 10 of 120");

        run("export many --probes p.json --step 0").succeeded();
        JsonNode reading = parse(Files.readString(folder.resolve("p.json"))).at("/0/readings/0");
        assertThat(reading.get("similarity")).hasSize(40 * 40);
        assertThat(reading.get("embedding")).hasSize(2 * 2 * 40);
    }

    @Test
    void aLossThatTurnsNanFailsItsRunWithTheStep() throws Exception {
        Outcome outcome =
                run("train --name wild --model edm-tiny --steps 400 --set width=8 --set rate=1 --set muon.rate=0"
                        + " --set clip-norm=0 --set adam.epsilon=1e-20 --set adam.beta2=0 --set rate.warmup-steps=0"
                        + " --set checkpoint.first=400" + SMALL);

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.err()).containsPattern("wild.*loss.* step \\d+");
    }

    @Test
    void aPluginsErrorFailsItsJobOrRunAndTheWorkerGoesOn() throws Exception {
        Files.writeString(folder.resolve("faults.yaml"), """
                grid: {model: faulty, seed: [1, 2]}
                settings: {steps: 2, width: 3, depth: 1, per-rule: 10, data.test-per-rule: 1, generate.count: 0,
                  generate.final-count: 40, sample.shard-size: 40, complete.count: 0, complete.final-count: 0}
                recipes: ["asserts:count=40"]
                """);

        Outcome outcome =
                run("sweep faults.yaml --plugins " + TestPlugins.jar(folder, "faulty", TestPlugins.Faulty.class));

        assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.err())
                .containsPattern("seed=1: failed.*StackOverflowError")
                .containsPattern("seed=2: failed.*generate-asserts-\\w+ at step 2: AssertionError: planted");
        assertThat(outcome.out()).containsPattern("seed=2  step 2 +samples");
    }

    @Test
    void aSolverThatDoesNotFitIsRefusedBeforeABrokerStarts() {
        Outcome.of("train", "--name", "x", "--model", "gpt2-s", "--recipe", "tds", "--data", folder.resolve("unused"))
                .assertRefused(2, "the solver 'tds' does not fit gpt2-s");

        assertThat(folder.resolve("unused")).doesNotExist();
    }

    @Test
    void modelsListsEachPresetWithItsSizeAndSolvers() {
        assertThat(Outcome.of("models").succeeded().out())
                .containsPattern("dit-s1 +32466054 +ddim\\* ddpm heun churn +tds\\* repaint ddnm random");
        assertThat(Outcome.of("models", "EDM-x1").succeeded().out())
                .containsPattern("resampling +padded")
                .containsPattern("generate +heun +steps=18");
    }

    private static boolean isHeadline(JsonNode line) {
        JsonNode labels = line.get("labels");
        return Set.of("c3", "completion", "probe").contains(line.get("name").asText())
                && Stream.of("rule", "rules", "family", "baseline").noneMatch(labels::has);
    }

    private static JsonNode parse(String json) {
        try {
            return new ObjectMapper().readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Outcome run(String command) throws Exception {
        return RavenProcess.run(folder, command);
    }
}
