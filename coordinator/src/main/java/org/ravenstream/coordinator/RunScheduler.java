package org.ravenstream.coordinator;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.schemas.events.RunEvent;

/** Decides who trains which run: a pure function of the log's state and the time. */
final class RunScheduler {
    /** Work that kills its worker this often in a row fails. */
    static final int MAX_DEATHS = 3;

    private RunScheduler() {}

    static List<RunEvent> decide(LogState state, Instant now) {
        Workers workers = state.workers();
        int epoch = state.runs().epoch();
        Deque<String> idle = new ArrayDeque<>(workers.alive(Role.TRAINER, now));
        idle.removeIf(trainer -> state.runs().heldBy(trainer).isPresent());

        List<RunEvent> decisions = new ArrayList<>();
        for (TrainedRun run : state.runs().trainedHere()) {
            if (workers.hasLiveTrainer(run, now)
                    || run.isTrained()
                    || run.isPaused()
                    || run.failure().isPresent()
                    || !workers.isWanted(run, now)) {
                continue;
            }
            int deaths = run.deaths(run.trainer()
                    .filter(trainer -> workers.hasDied(trainer, now))
                    .isPresent());
            if (deaths >= MAX_DEATHS) {
                String reason = "its trainer died " + MAX_DEATHS + " times in a row without saving a state";
                decisions.add(RunEvents.failed(run.id(), run.attempt(), reason, epoch));
            } else if (state.datasets()
                    .seal(run.request().getDataset(), Split.TRAIN)
                    .isPresent()) {
                idle.stream()
                        .filter(trainer -> workers.suits(trainer, run, now))
                        .findFirst()
                        .ifPresent(trainer -> {
                            idle.remove(trainer);
                            decisions.add(RunEvents.assigned(run.id(), run.attempt() + 1, trainer, epoch, deaths));
                        });
            }
        }
        return decisions;
    }
}
