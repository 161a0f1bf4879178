package org.ravenstream.lab.services;

import java.time.Duration;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says when the broker or the registry stops answering, and when it is back. Kafka's clients retry in silence. */
public final class OutageMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OutageMonitor.class);
    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private final StopSignal closed = new StopSignal();

    public OutageMonitor(EventLog log) {
        Thread thread = new Thread(() -> monitor(log), "outage-monitor");
        thread.setDaemon(true);
        thread.start();
    }

    private void monitor(EventLog log) {
        boolean down = false;
        while (!closed.await(INTERVAL)) {
            try {
                log.checkReachable();
                if (down) {
                    LOG.warn("the broker and the registry answer again");
                }
                down = false;
            } catch (RefusedException endsTheCommand) {
                return;
            } catch (UnavailableException e) {
                if (!down && !closed.isRaised()) {
                    LOG.warn("{}. Work continues once it is back", e.getMessage());
                }
                down = true;
            }
        }
    }

    @Override
    public void close() {
        closed.raise();
    }
}
