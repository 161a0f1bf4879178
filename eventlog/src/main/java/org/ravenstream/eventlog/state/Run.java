package org.ravenstream.eventlog.state;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;

/** What the log says of one run. Only the events of its current attempt count, and only until that attempt ends. */
public final class Run {
    private final String id;
    private final Amendments amendments;
    private final NavigableMap<Long, Manifest> checkpoints = new TreeMap<>();
    private final NavigableMap<Integer, Long> startOfAttempt = new TreeMap<>();

    private @Nullable Manifest latest;
    private @Nullable String trainer;
    private @Nullable String failure;
    private int attempt;
    private int deaths;
    private boolean savedThisAttempt;
    private int revision;
    private boolean deleted;
    private boolean purged;
    private int round;
    private boolean paused;
    private boolean trained;

    Run(String id, RunRequest request) {
        checkArgument(id.matches("[A-Za-z0-9-]+"), "'%s' is not a run id", id);
        this.id = id;
        amendments = new Amendments(id, request);
    }

    void apply(RunEvent event) {
        revision++;
        switch (event.getKind()) {
            case RunEvents.DELETED -> deleted = true;
            case RunEvents.PURGED -> purged = deleted;
            case RunEvents.PAUSED -> paused = true;
            case RunEvents.RESUMED -> {
                paused = false;
                failure = null;
                deaths = 0;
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
            case RunEvents.EXTENDED -> trained = trained && !amendments.extend(RunEvents.changeIn(event));
            case RunEvents.THINNED -> amendments.thin(RunEvents.changeIn(event));
            case RunEvents.ASSIGNED -> {
                checkArgument(event.getWorker() != null, "an assignment names no trainer");
                if (event.getAttempt() > attempt && !trained && failure == null) {
                    attempt = event.getAttempt();
                    trainer = event.getWorker();
                    deaths = event.getDeaths();
                    savedThisAttempt = false;
                }
            }
            default -> {
                if (event.getAttempt() == attempt && trainer != null) {
                    applyToAttempt(event);
                }
            }
        }
    }

    private void applyToAttempt(RunEvent event) {
        switch (event.getKind()) {
            case RunEvents.STARTED -> {
                checkArgument(event.getStart() != null, "a start is empty");
                startOfAttempt.put(attempt, event.getStart().getFromStep());
            }
            case RunEvents.CHECKPOINT, RunEvents.RESUME_POINT -> {
                Manifest manifest = event.getManifest();
                checkArgument(manifest != null && manifest.getRun().equals(id), "the manifest is not this run's");
                if (latest == null || manifest.getStep() > latest.getStep()) {
                    latest = manifest;
                    deaths = 0;
                    savedThisAttempt = true;
                    if (event.getKind().equals(RunEvents.CHECKPOINT)) {
                        checkpoints.put(manifest.getStep(), manifest);
                    }
                }
            }
            case RunEvents.RELEASED -> trainer = null;
            case RunEvents.FINISHED -> {
                trainer = null;
                trained = true;
            }
            case RunEvents.FAILED -> {
                trainer = null;
                failure = Objects.requireNonNullElse(event.getReason(), "no reason was given");
            }
            default -> {} // A kind from a later release.
        }
    }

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

    public NavigableMap<Long, Manifest> checkpoints() {
        return Collections.unmodifiableNavigableMap(checkpoints);
    }

    /** The checkpoints whose files have not been given up. */
    public NavigableMap<Long, Manifest> storedCheckpoints() {
        return Maps.filterKeys(checkpoints(), step -> !amendments.isThinned(step));
    }

    /** The checkpoint or resume point that the next attempt starts from. */
    public Optional<Manifest> latest() {
        return Optional.ofNullable(latest);
    }

    public int attempt() {
        return attempt;
    }

    /** The worker that holds the current attempt, unless that attempt has ended. */
    public Optional<String> trainer() {
        return Optional.ofNullable(trainer);
    }

    /** How many trainers in a row have died without saving a state, the current one included if it has died. */
    public int deaths(boolean trainerHasDied) {
        return deaths + (trainerHasDied && !savedThisAttempt ? 1 : 0);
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
        return startOfAttempt.isEmpty() ? 0 : startOfAttempt.lastEntry().getValue();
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

    public boolean isTrained() {
        return trained;
    }

    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** Whether a job is one of {@link #jobs}. */
    public boolean calls(JobId job) {
        return checkpoints.containsKey(job.step())
                && plan().recipe(job.recipe())
                        .filter(recipe -> job.shard() < plan().shards(recipe, job.step()))
                        .isPresent();
    }

    /** Every job that the checkpoints so far call for, newest checkpoint first. */
    public Stream<JobId> jobs() {
        return checkpoints.descendingKeySet().stream().flatMap(step -> plan().jobs(step).stream());
    }
}
