package org.ravenstream.runs.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.ravenstream.schemas.events.RunEvent;

/** What merges have copied of a run that lives in another log. It is empty for any other run. */
public final class MergedHistory {
    private static final Set<String> CARRYING_ON =
            Set.of(RunEvents.ASSIGNED, RunEvents.EXTENDED, RunEvents.IMPORTED, RunEvents.REWOUND);

    private final List<RunEvent> events = new ArrayList<>();
    private Set<Long> lacking = Set.of();
    private boolean isCarriedOnHere;

    /** Says whether an event counts. A copied one does only in its turn, so that merging twice is harmless. */
    boolean admit(RunEvent event) {
        if (event.getMerged() > 0) {
            return !isCarriedOnHere && event.getMerged() == events.size() + 1 && events.add(event);
        }
        isCarriedOnHere |= CARRYING_ON.contains(event.getKind());
        if (event.getKind().equals(RunEvents.LACKING)) {
            lacking = Set.copyOf(RunEvents.changeIn(event).getSteps());
        }
        return true;
    }

    /** Starts with the request. */
    public List<RunEvent> events() {
        return Collections.unmodifiableList(events);
    }

    /** Whether the run was merged, and has not been trained further in this log. */
    public boolean followsSource() {
        return !events.isEmpty() && !isCarriedOnHere;
    }

    /** The steps whose files were not brought along. */
    public Set<Long> lacking() {
        return lacking;
    }
}
