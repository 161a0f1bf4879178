package org.ravenstream.coordinator;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;

/** All that a coordinator writes to the log: a pure function of the log's state, whose heartbeats tell the time. */
public final class Decisions {
    private Decisions() {}

    /**
     * Decides for the coordinator {@code self}, which stands by while another is alive.
     *
     * @param republished the keys of the {@code checkpoints} topic
     */
    public static List<Message<?>> of(LogState state, String self, Set<String> republished) {
        Instant now = state.workers().now();
        Runs runs = state.runs();
        if (!runs.coordinator().equals(self)) {
            return state.workers().isAlive(runs.coordinator(), now)
                    ? List.of()
                    : List.of(Topics.RUNS.message(RunEvents.epochClaimed(runs.epoch() + 1, self)));
        }
        List<Message<?>> decisions = new ArrayList<>();
        RunScheduler.decide(state, now).forEach(event -> decisions.add(Topics.RUNS.message(event)));
        JobScheduler.decide(state, now).forEach(event -> decisions.add(Topics.JOBS.message(event)));

        runs.reservations().forEach((id, command) -> {
            if (state.workers().isGone(command, now)) {
                decisions.add(Topics.RUNS.message(RunEvents.abandoned(id, runs.epoch())));
            }
        });
        runs.all().stream()
                .flatMap(run -> run.storedCheckpoints().values().stream())
                .map(Topics.CHECKPOINTS::message)
                .filter(message -> !republished.contains(message.key()))
                .forEach(decisions::add);
        return decisions;
    }
}
