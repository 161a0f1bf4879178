package org.ravenstream.eventlog.service;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Heartbeat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's identity. It beats from a thread of its own, so that long computations do not look like death. */
public final class Presence implements AutoCloseable {
    public static final String DEVICE = "cpu";

    private static final Logger LOG = LoggerFactory.getLogger(Presence.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final EventLog log;
    private final Role role;
    private final String id;
    private final List<String> wants;
    private final StopSignal leaving = new StopSignal();
    private final Thread thread;
    private volatile String work = "";

    public Presence(EventLog log, Role role) {
        this(log, role, List.of());
    }

    /** While this lives, the coordinator carries out the runs that it wants. */
    public Presence(EventLog log, Role role, List<String> wants) {
        this.log = log;
        this.role = role;
        this.wants = wants;
        id = role.label() + "-" + UUID.randomUUID();
        thread = new Thread(this::beatUntilLeaving, role.label() + "-heartbeat");
        thread.setDaemon(true);
        thread.start();
    }

    public String id() {
        return id;
    }

    public void setWork(String description) {
        work = description;
    }

    private void beatUntilLeaving() {
        do {
            beat(false);
        } while (!leaving.await(INTERVAL));
        beat(true);
    }

    private void beat(boolean last) {
        try {
            log.publish(
                    Topics.WORKERS,
                    new Heartbeat(
                            id,
                            role.label(),
                            Host.name(),
                            ProcessHandle.current().pid(),
                            DEVICE,
                            work,
                            wants,
                            last));
        } catch (RuntimeException e) {
            LOG.info("{} missed a heartbeat", id, e);
        }
    }

    @Override
    public void close() {
        leaving.raise();
        Uninterruptibles.joinUninterruptibly(thread, Duration.ofSeconds(5));
    }
}
