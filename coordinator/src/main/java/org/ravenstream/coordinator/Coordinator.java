package org.ravenstream.coordinator;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Place;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;

/**
 * Carries out the schedulers' decisions. It keeps no state of its own: any coordinator can take over from the log by
 * claiming the next epoch, and one stands by while another is alive.
 */
public final class Coordinator implements Service {

    private final EventLog log;
    private final CheckpointStore store;
    private final List<String> wants;
    private @Nullable ScoredShards scored;

    /** It carries out the runs that live commands want, and {@code wants} too. */
    public Coordinator(EventLog log, CheckpointStore store, List<String> wants) {
        this.wants = wants;
        this.log = log;
        this.store = store;
    }

    @Override
    public void run(StopSignal stop) {
        try (Presence presence = new Presence(log, Role.COORDINATOR, wants, List.of());
                Janitor janitor = new Janitor(log, store, stop);
                LogReader reader = log.reader(Role.COORDINATOR.label())) {
            Topics.ALL.forEach(log.codecs()::register);
            LogState state = LogState.following(reader);
            Set<String> republished = new HashSet<>();
            reader.on(
                    Topics.CHECKPOINTS,
                    manifest ->
                            republished.add(Topics.CHECKPOINTS.message(manifest).key()));

            reader.catchUp();
            scored = null;
            while (!stop.isRaised()) {
                // Only once our own heartbeat is back does the log's time stand for the present.
                if (!reader.awaitNews(stop)
                        || !state.workers()
                                .isAlive(presence.id(), state.workers().now())) {
                    continue;
                }
                if (carryOut(Decisions.of(state, presence.id(), republished), reader)) {
                    // Reading our writes back brought others' news too, which would wait for the next heartbeat.
                    carryOut(Decisions.of(state, presence.id(), republished), reader);
                }
                boolean inCharge = state.runs().coordinator().equals(presence.id());
                presence.setWork(inCharge ? "epoch " + state.runs().epoch() : "standing by");
                if (inCharge) {
                    thin(state, reader);
                    janitor.tidy(state);
                }
            }
        }
    }

    /** Says whether there was anything to write. */
    private boolean carryOut(List<Message<?>> decisions, LogReader reader) {
        List<Future<Place>> writes = decisions.stream().map(log::send).toList();
        writes.forEach(write -> reader.readThrough(log.await(write)));
        return !writes.isEmpty();
    }

    /** Figures are many, so they are read only once some run thins its checkpoints. */
    private void thin(LogState state, LogReader reader) {
        for (Run run : state.runs().all()) {
            if (run.request().getKeepEvery() != 1) {
                if (scored == null) {
                    scored = new ScoredShards();
                    reader.on(Topics.METRICS, scored::apply);
                }
                Thinning.decide(run, state.runs().epoch(), scored)
                        .ifPresent(event -> reader.readThrough(log.publish(Topics.RUNS, event)));
            }
        }
    }
}
