package org.ravenstream.runs.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ravenstream.runs.service.Role;
import org.ravenstream.schemas.events.Heartbeat;

class WorkersTest {
    @Test
    void aKilledWorkerDiesOnTimeThoughTheBrokersNewClockIsBehind() {
        Workers workers = new Workers();
        workers.apply(beatOf("killed"), Instant.ofEpochSecond(3600));
        workers.apply(beatOf("requeued"), Instant.EPOCH);
        workers.apply(beatOf("requeued"), Instant.EPOCH.plus(Workers.TIMEOUT));

        assertThat(workers.alive(Role.TRAINER, workers.now())).containsExactly("requeued");
    }

    private static Heartbeat beatOf(String worker) {
        return new Heartbeat(worker, "trainer", "host", 1L, "cpu", "", List.of(), false, List.of());
    }
}
