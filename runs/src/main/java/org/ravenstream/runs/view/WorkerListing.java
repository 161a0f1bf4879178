package org.ravenstream.runs.view;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.ravenstream.runs.state.Workers;

/** A live worker as {@code raven workers --json} and the dashboard give it. */
public record WorkerListing(String role, String host, long process, String device, String work, String id) {
    public static List<WorkerListing> of(Workers workers, Instant now) {
        return workers.beating(now)
                .map(beat -> new WorkerListing(
                        beat.getRole(),
                        beat.getHost(),
                        beat.getProcess(),
                        beat.getDevice(),
                        beat.getWork(),
                        beat.getWorker()))
                .sorted(Comparator.comparing(WorkerListing::id))
                .toList();
    }
}
