package org.ravenstream.runs.state;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.ravenstream.schemas.events.JobEvent;

/** The fold of the {@code jobs} topic. */
public final class Jobs {
    private final Map<JobId, Job> byId = new HashMap<>();
    private final Set<Job> open = new LinkedHashSet<>();
    private final Map<String, Long> lastTurnOfRun = new HashMap<>();
    private long turns;

    public void apply(JobEvent event) {
        Job job = byId.computeIfAbsent(JobId.of(event), Job::new);
        job.apply(event);
        if (job.openAssignment().isPresent()) {
            open.add(job);
        } else {
            open.remove(job);
        }
        if (event.getKind().equals(Job.ASSIGNED)) {
            lastTurnOfRun.put(event.getRun(), ++turns);
        }
    }

    public Job get(JobId id) {
        return Objects.requireNonNullElseGet(byId.get(id), () -> new Job(id));
    }

    /** The jobs that a sampler holds, in the order assigned. Those of older epochs do not count, nor those that no run calls for. */
    public List<Job> heldBy(String sampler, Runs runs) {
        return open.stream()
                .filter(job -> job.holder(runs.epoch()).equals(Optional.of(sampler)))
                .filter(job -> runs.withId(job.id().run())
                        .filter(run -> run.calls(job.id()))
                        .isPresent())
                .toList();
    }

    /** Higher for a run that was given a job more recently. */
    public long lastTurn(Run run) {
        return lastTurnOfRun.getOrDefault(run.id(), 0L);
    }
}
