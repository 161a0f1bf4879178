package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;

/** What the log says of one run, wherever it is trained. */
public abstract sealed class Run permits TrainedRun, ImportedRun {
    private final String id;
    private final Amendments amendments;
    private final NavigableMap<Long, Manifest> checkpoints = new TreeMap<>();
    private final NavigableMap<Integer, Long> startOfAttempt = new TreeMap<>();
    private final NavigableSet<Long> reachedSteps = new TreeSet<>();
    private final MergedHistory merged = new MergedHistory();
    private int revision;
    private boolean deleted;
    private boolean purged;
    private int round;
    private boolean paused;

    Run(String id, RunRequest request) {
        checkArgument(id.matches("[A-Za-z0-9-]+"), "'%s' is not a run id", id);
        this.id = id;
        amendments = new Amendments(id, request);
    }

    static Run of(String id, RunRequest request) {
        return request.getImported() ? new ImportedRun(id, request) : new TrainedRun(id, request);
    }

    /** Applies an event, and says whether it counted. What a merge copies leaves the run paused, since it trains elsewhere. */
    final boolean take(RunEvent event) {
        if (!merged.admit(event)) {
            return false;
        }
        apply(event);
        paused |= event.getMerged() > 0;
        return true;
    }

    void apply(RunEvent event) {
        revision++;
        switch (event.getKind()) {
            case RunEvents.DELETED -> deleted = true;
            case RunEvents.PURGED -> purged = deleted;
            case RunEvents.PAUSED -> paused = true;
            case RunEvents.RESUMED -> {
                paused = false;
                round++;
            }
            case RunEvents.NOTED -> amendments.note(RunEvents.changeIn(event).getText());
            case RunEvents.RENAMED ->
                amendments.rename(RunEvents.changeIn(event).getText());
            case RunEvents.ORDERED -> {
                amendments.replay(RunEvents.changeIn(event).getOrders());
                round++;
            }
            case RunEvents.WITHDRAWN ->
                amendments.withdraw(RunEvents.changeIn(event).getOrders());
            case RunEvents.THINNED -> amendments.thin(RunEvents.changeIn(event));
            default -> {} // One kind of run's own, or from a later release.
        }
    }

    /** The run has something to score at this step, and perhaps weights. */
    void reach(long step, @Nullable Manifest weights) {
        reachedSteps.add(step);
        if (weights != null) {
            checkpoints.put(step, weights);
        }
    }

    /** From this step on, the curve is this attempt's. */
    void startCurve(int attempt, long step) {
        startOfAttempt.put(attempt, step);
    }

    /** The newest step that is safely in the log. */
    public abstract long savedStep();

    public String id() {
        return id;
    }

    public String name() {
        return request().getName();
    }

    /** The request, with all later changes. */
    public RunRequest request() {
        return amendments.request();
    }

    public Amendments amendments() {
        return amendments;
    }

    public JobPlan plan() {
        return amendments.plan();
    }

    public long steps() {
        return Collections.max(request().getCheckpointSteps());
    }

    /** The steps of its checkpoints so far, and of imported matrices that came without weights. */
    public NavigableSet<Long> reachedSteps() {
        return Collections.unmodifiableNavigableSet(reachedSteps);
    }

    public boolean isThinned(long step) {
        return amendments.isThinned(step) || merged.lacking().contains(step);
    }

    public MergedHistory merged() {
        return merged;
    }

    public NavigableMap<Long, Manifest> checkpoints() {
        return Collections.unmodifiableNavigableMap(checkpoints);
    }

    /** The checkpoints whose files have not been given up. */
    public NavigableMap<Long, Manifest> storedCheckpoints() {
        return Maps.filterKeys(checkpoints(), step -> !isThinned(step));
    }

    /** Rises with every event about this run, whether or not it counts. */
    public int revision() {
        return revision;
    }

    public boolean isDeleted() {
        return deleted;
    }

    /** Whether a deleted run's files and records are gone. */
    public boolean isPurged() {
        return purged;
    }

    /** How often the run has been resumed. */
    public int round() {
        return round;
    }

    public long resumedFromStep() {
        return startOfAttempt.isEmpty()
                ? 0
                : Math.max(0, startOfAttempt.lastEntry().getValue());
    }

    /** The attempt whose points end the run's curve; 0 if none has started. */
    public int lastAttemptOnCurve() {
        return startOfAttempt.isEmpty() ? 0 : startOfAttempt.lastKey();
    }

    /** The last step of an attempt that is on the run's one curve: later attempts went back to it. -1 if none is. */
    public long lastCountedStep(int ofAttempt) {
        return startOfAttempt.containsKey(ofAttempt)
                ? startOfAttempt.tailMap(ofAttempt, false).values().stream().reduce(Long.MAX_VALUE, Math::min)
                : -1;
    }

    public boolean isPaused() {
        return paused;
    }

    /** Whether a job is one of {@link #jobs}. */
    public boolean calls(JobId job) {
        return reachedSteps.contains(job.step())
                && plan().recipe(job.recipe())
                        .filter(recipe -> job.shard() < plan().shards(recipe, job.step()))
                        .isPresent();
    }

    /** Every job that the checkpoints so far call for, newest checkpoint first. */
    public Stream<JobId> jobs() {
        return reachedSteps.descendingSet().stream().flatMap(step -> plan().jobs(step).stream());
    }
}
