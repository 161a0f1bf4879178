package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ravenstream.schemas.events.JobEvent;

/** What the log says of one job. The order in which its events arrive does not matter. */
public final class Job {
    static final String ASSIGNED = "assigned";
    static final String DONE = "done";
    static final String FAILED = "failed";
    static final String REFUSED = "refused";

    private static final Comparator<JobEvent> PRECEDENCE =
            Comparator.comparing(JobEvent::getEpoch).thenComparing(JobEvent::getAttempt);

    private final JobId id;
    private final Set<Integer> done = new HashSet<>();
    private final Set<Integer> refused = new HashSet<>();
    private final Map<Integer, String> failures = new HashMap<>();
    private @Nullable JobEvent assignment;
    private int attempts;

    Job(JobId id) {
        this.id = id;
    }

    void apply(JobEvent event) {
        switch (event.getKind()) {
            case ASSIGNED -> {
                checkArgument(event.getWorker() != null, "an assignment names no sampler");
                if (assignment == null || PRECEDENCE.compare(event, assignment) > 0) {
                    assignment = event;
                }
            }
            case DONE -> done.add(event.getAttempt());
            case FAILED, REFUSED -> {
                failures.put(event.getAttempt(), Objects.requireNonNullElse(event.getReason(), "no reason was given"));
                if (event.getKind().equals(REFUSED)) {
                    refused.add(event.getAttempt());
                }
            }
            default -> {} // A kind from a later release.
        }
        attempts = Math.max(attempts, event.getAttempt());
    }

    public JobId id() {
        return id;
    }

    public int attempts() {
        return attempts;
    }

    /** Whether some attempt wrote a shard that no evaluator refused. */
    public boolean isDone() {
        return !refused.containsAll(done);
    }

    /** The newest assignment, while it has no outcome. */
    public Optional<JobEvent> openAssignment() {
        return Optional.ofNullable(assignment).filter(event -> !isDone() && !failures.containsKey(event.getAttempt()));
    }

    /** The sampler that the coordinator of this epoch gave it to, while it has no outcome. */
    public Optional<String> holder(int epoch) {
        return openAssignment().filter(event -> event.getEpoch() >= epoch).map(JobEvent::getWorker);
    }

    /** Why the job failed, unless its run has been resumed since. No sampler can make up for an imported shard. */
    public Optional<String> failure(Run run) {
        if (run instanceof ImportedRun
                && !isDone()
                && run.plan()
                        .recipe(id.recipe())
                        .filter(ImportedRun::comesFromFiles)
                        .isPresent()) {
            return Optional.of(failures.getOrDefault(attempts, "its import was cut short") + "; import its file again");
        }
        return Optional.ofNullable(assignment)
                .filter(event -> !isDone() && event.getRound() >= run.round())
                .map(event -> failures.get(event.getAttempt()));
    }
}
