package org.ravenstream.eventlog;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import org.ravenstream.schemas.Message;

/** Sends many events without waiting for each, and with only so many unacknowledged. It belongs to one thread. */
public final class Outbox {
    private static final int MAX_UNACKNOWLEDGED = 20_000;

    private final EventLog log;
    private final Deque<Future<Place>> unacknowledged = new ArrayDeque<>();

    public Outbox(EventLog log) {
        this.log = log;
    }

    public void send(Message<?> message) {
        unacknowledged.add(log.send(message));
        if (unacknowledged.size() > MAX_UNACKNOWLEDGED) {
            log.await(unacknowledged.remove());
        }
    }

    /** Waits until the broker has them all. */
    public void flush() {
        while (!unacknowledged.isEmpty()) {
            log.await(unacknowledged.remove());
        }
    }
}
