package org.ravenstream.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.view.RunStatus;

/** What the tests on a {@link LocalCluster} share: the cluster, and an undisturbed run to compare with. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs POSIX signals")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClusterScenario {
    static final String TINY =
            " --model set-model --per-rule 20 --detach --set batch=4 --set width=16 --set data.test-per-rule=2"
                    + " --set sample.shard-size=40 --set generate.count=80 --set generate.final-count=160 --set checkpoint.first=100"
                    + " --set checkpoint.every=100 --steps ";

    Path folder;
    LocalCluster lab;

    private final int brokers;
    private final int steps;
    private Map<String, String> undisturbed;

    ClusterScenario(int brokers, int steps) {
        this.brokers = brokers;
        this.steps = steps;
    }

    @BeforeAll
    void trainUndisturbed(@TempDir Path directory) throws Exception {
        folder = directory;
        lab = new LocalCluster(directory);
        lab.boot(brokers);
        TrainedRun run = submit("undisturbed");
        assertThat(lab.awaitEnd(run).state()).isEqualTo(RunStatus.State.FINISHED);
        undisturbed = lab.fingerprint(run);
    }

    @AfterAll
    void stopEverything() {
        lab.close();
    }

    TrainedRun submit(String name) {
        return submit(name, steps);
    }

    TrainedRun submit(String name, int length) {
        lab.run("train --name " + name + TINY + length).succeeded();
        return lab.named(name);
    }

    void awaitCheckpoint(TrainedRun run, long step) {
        lab.awaitThat("checkpoint " + step, () -> run.checkpoints().containsKey(step));
    }

    void assertEndsAsUndisturbed(TrainedRun run) throws IOException {
        assertThat(lab.awaitEnd(run).state())
                .as(() -> lab.awaitEnd(run).detail())
                .isEqualTo(RunStatus.State.FINISHED);
        assertThat(lab.fingerprint(run)).isEqualTo(undisturbed);
    }

    /**
     * Kills each process in turn, in a seeded order and at seeded moments, while runs train and are evaluated. A run
     * that ends is compared, and another takes its place, so that every kill meets work.
     */
    void killAtRandom(int kills, long seed) throws Exception {
        RandomGenerator random = Seeds.random(seed);
        List<String> victims = Stream.concat(LocalCluster.SERVICES.stream(), Stream.of("registry", "broker-0"))
                .toList();
        int[] order = Seeds.permutation(victims.size(), random);
        Map<String, Integer> killed = new TreeMap<>();
        List<TrainedRun> runs = new ArrayList<>(List.of(submit("killed-0")));
        for (int kill = 0; kill < kills; kill++) {
            long moment = System.nanoTime()
                    + Duration.ofMillis(random.nextLong(1000, 9000)).toNanos();
            lab.awaitThat("the next kill", () -> System.nanoTime() > moment);
            if (runs.get(runs.size() - 1).isTrained()) {
                lab.awaitThat("the log answers", () -> lab.run("topics").exitCode() == 0);
                runs.add(submit("killed-" + runs.size()));
            }
            String victim = victims.get(order[kill % order.length]);
            assertThat(lab.process(victim).isAlive()).as(victim + " is alive").isTrue();
            lab.process(victim).close();
            lab.start(victim);
            killed.merge(victim, 1, Integer::sum);
        }
        lab.awaitThat("the log answers", () -> lab.run("topics").exitCode() == 0);
        for (TrainedRun run : runs) {
            assertEndsAsUndisturbed(run);
        }
        System.out.println("killed " + killed + "; attempts of each run "
                + runs.stream().map(TrainedRun::attempt).toList());
    }
}
