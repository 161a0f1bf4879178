package org.ravenstream.lab.merge;

import java.util.HashMap;
import java.util.Map;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Progress;

/** How far each attempt's losses reach in a log, which is read only if that is asked. */
final class CurveEnds {
    private record Attempt(String run, int number) {}

    private final EventLog log;
    private final Map<Attempt, Long> lastSteps = new HashMap<>();
    private boolean isRead;

    CurveEnds(EventLog log) {
        this.log = log;
    }

    /** Counts a point as written, and says whether it is new. */
    boolean advanceTo(Progress point) {
        if (!isRead) {
            log.read(Topics.PROGRESS, this::add);
            isRead = true;
        }
        return add(point);
    }

    private boolean add(Progress point) {
        Attempt attempt = new Attempt(point.getRun(), point.getAttempt());
        boolean isNew = point.getStep() > lastSteps.getOrDefault(attempt, -1L);
        if (isNew) {
            lastSteps.put(attempt, point.getStep());
        }
        return isNew;
    }
}
