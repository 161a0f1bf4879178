package org.ravenstream.exchange.archive;

import java.io.IOException;
import java.util.Optional;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.RunRequest;

/**
 * Holds a run's id while files and records are written for it ahead of its request. If the request never counts, the
 * coordinator removes them once this command is gone.
 */
public final class Reservation implements AutoCloseable {
    private final EventLog log;
    private final LiveLog live;
    private final CheckpointStore store;
    private final String id;
    private final Presence presence;
    private boolean mayCount;

    public Reservation(EventLog log, LiveLog live, CheckpointStore store, String id) {
        this.log = log;
        this.live = live;
        this.store = store;
        this.id = id;
        presence = new Presence(log, Role.COMMAND);
        try {
            Workers workers = live.state().workers();
            live.await(() -> workers.isAlive(presence.id(), workers.now()));
            log.publish(Topics.RUNS, RunEvents.reserved(id, presence.id()));
        } catch (RuntimeException e) {
            presence.close();
            throw e;
        }
    }

    /** Requests the run. It is empty if another run has taken its name meanwhile. */
    public Optional<Run> request(RunRequest request) {
        mayCount = true;
        live.readThrough(log.publish(Topics.RUNS, RunEvents.requested(id, request)));
        Optional<Run> run = live.state().runs().withId(id);
        mayCount = run.isPresent();
        if (run.isEmpty() && live.state().runs().named(request.getName()).isEmpty()) {
            throw new UnavailableException("this command was out of touch with the log for too long; run it again");
        }
        return run;
    }

    /** A request whose fate is unknown keeps its files. */
    @Override
    public void close() throws IOException {
        try (presence) {
            if (!mayCount) {
                store.deleteAll(id);
            }
        }
    }
}
