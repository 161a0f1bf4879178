package org.ravenstream.coordinator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.schemas.events.JobEvent;
import org.ravenstream.schemas.events.RunEvent;

/** {@code -Draven.histories=100000} gives the long form. */
class SimulationTest {
    @Test
    @Timeout(value = 60, unit = TimeUnit.MINUTES)
    void everyHistoryKeepsTheGuarantees() {
        int histories = Integer.getInteger("raven.histories", 2000);
        Map<String, Integer> faults = new TreeMap<>();

        assertThat(violations(histories, (event, truth) -> event, faults)).isEmpty();
        System.out.println(histories + " histories with " + faults);
        assertThat(faults.get("deaths")).isGreaterThan(histories);
    }

    @Test
    void itCatchesAReplacedTrainerThatIsStillHeard() {
        World.Bug unfenced = (event, truth) -> event instanceof RunEvent change && change.getManifest() != null
                ? RunEvent.newBuilder()
                        .setRun(change.getRun())
                        .setKind(change.getKind())
                        .setManifest(change.getManifest())
                        .setAttempt(((TrainedRun)
                                        truth.runs().withId(change.getRun()).orElseThrow())
                                .attempt())
                        .build()
                : event;

        assertThat(violations(1000, unfenced, new HashMap<>()).values())
                .contains("checkpoints come from two histories");
    }

    @Test
    void itCatchesAJobThatIsNeverAssignedAgain() {
        World.Bug forgetful =
                (event, truth) -> event instanceof JobEvent job && job.getWorker() != null && job.getAttempt() > 1
                        ? JobEvent.newBuilder(job).setKind("ignored").build()
                        : event;

        assertThat(violations(30, forgetful, new HashMap<>()).values()).contains("work never ended");
    }

    /** What went wrong, by seed. */
    private static Map<Integer, String> violations(int histories, World.Bug bug, Map<String, Integer> faults) {
        Map<Integer, String> violations = new TreeMap<>();
        for (int seed = 0; seed < histories; seed++) {
            try {
                new World(seed, bug, faults).play();
            } catch (AssertionError e) {
                violations.put(seed, e.getMessage());
            }
        }
        return violations;
    }
}
