package org.ravenstream.runs.service;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArraySet;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.puzzles.Host;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Heartbeat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's identity. It beats from a thread of its own, so that long computations do not look like death. */
public final class Presence implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Presence.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration QUIET_PERIOD = INTERVAL.multipliedBy(2);

    private final EventLog log;
    private final Role role;
    private final String id;
    private final String device;
    private final Set<String> wants = new CopyOnWriteArraySet<>();
    private final List<String> wantedDevices;
    private final StopSignal leaving = new StopSignal();
    private final Thread thread;
    private volatile String work = "";

    public Presence(EventLog log, Role role) {
        this(log, role, Workers.CPU);
    }

    /** A worker that computes on a device. */
    public Presence(EventLog log, Role role, String device) {
        this(log, role, device, List.of(), List.of());
    }

    /** While this lives, the coordinator carries out the runs that it wants, on these devices if it names any. */
    public Presence(EventLog log, Role role, List<String> wants, List<String> wantedDevices) {
        this(log, role, Workers.CPU, wants, wantedDevices);
    }

    private Presence(EventLog log, Role role, String device, List<String> wants, List<String> wantedDevices) {
        this.log = log;
        this.role = role;
        this.device = device;
        this.wants.addAll(wants);
        this.wantedDevices = wantedDevices;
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

    /** Wants these too, and returns once it has tried to tell the log. */
    public void want(List<String> more) {
        if (wants.addAll(more) && !leaving.isRaised()) {
            beat(false);
        }
    }

    private void beatUntilLeaving() {
        String told = "";
        long toldIn = -1;
        do {
            // News goes out within a second, and a mere sign of life once in each period.
            long period = System.currentTimeMillis() / QUIET_PERIOD.toMillis();
            if (period != toldIn || !told.equals(work)) {
                told = work;
                toldIn = period;
                beat(false);
            }
        } while (!leaving.await(untilNextBeat()));
        beat(true);
    }

    /** Workers beat together, so that one request carries all of a process's beats and wakes each reader once. */
    private static Duration untilNextBeat() {
        return INTERVAL.minusMillis(System.currentTimeMillis() % INTERVAL.toMillis());
    }

    private synchronized void beat(boolean last) {
        try {
            log.publish(
                    Topics.WORKERS,
                    new Heartbeat(
                            id,
                            role.label(),
                            Host.name(),
                            ProcessHandle.current().pid(),
                            device,
                            work,
                            List.copyOf(wants),
                            last,
                            wantedDevices));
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
