package org.ravenstream.coordinator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.service.Presence;
import org.ravenstream.eventlog.service.Role;
import org.ravenstream.eventlog.service.Service;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.eventlog.state.LogState;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.RunEvents;
import org.ravenstream.eventlog.state.Runs;
import org.ravenstream.eventlog.store.CheckpointStore;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out the schedulers' decisions. It keeps no state of its own: any coordinator can take over from the log by
 * claiming the next epoch, and one stands by while another is alive.
 */
public final class Coordinator implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);

    private final EventLog log;
    private final CheckpointStore store;

    public Coordinator(EventLog log, CheckpointStore store) {
        this.log = log;
        this.store = store;
    }

    @Override
    public void run(StopSignal stop) {
        try (Presence presence = new Presence(log, Role.COORDINATOR);
                LogReader reader = log.reader(Role.COORDINATOR.label())) {
            LogState state = LogState.following(reader);
            Set<String> republished = new HashSet<>();
            reader.on(
                    Topics.CHECKPOINTS,
                    manifest ->
                            republished.add(Topics.CHECKPOINTS.message(manifest).key()));
            Map<String, Optional<Manifest>> sweptAt = new HashMap<>();
            reader.catchUp();
            while (!stop.isRaised()) {
                // Only once our own heartbeat is back does the log's time stand for the present.
                if (!reader.poll(Duration.ofMillis(200))
                        || !state.workers()
                                .isAlive(presence.id(), state.workers().now())) {
                    continue;
                }
                List<Future<RecordMetadata>> writes = decide(state, presence.id(), republished).stream()
                        .map(log::send)
                        .toList();
                writes.forEach(write -> reader.readThrough(log.await(write)));
                if (state.runs().coordinator().equals(presence.id())) {
                    for (Run run : state.runs().all()) {
                        if (!run.latest().equals(sweptAt.put(run.id(), run.latest()))) {
                            sweep(run);
                        }
                    }
                }
            }
        }
    }

    static List<Message<?>> decide(LogState state, String self, Set<String> republished) {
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
        runs.all().stream()
                .flatMap(run -> run.checkpoints().values().stream())
                .map(Topics.CHECKPOINTS::message)
                .filter(message -> !republished.contains(message.key()))
                .forEach(decisions::add);
        return decisions;
    }

    private void sweep(Run run) {
        try {
            for (String location : Retention.garbage(run, store.list(run.id()))) {
                store.delete(location);
            }
        } catch (IOException | UncheckedIOException e) {
            // The next checkpoint brings another sweep.
            LOG.info("could not clear old files of {}", run.name(), e);
        }
    }
}
