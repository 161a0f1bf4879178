package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunChange;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;

/** What the log says of one run. Only the events of its current attempt count, and only until that attempt ends. */
public final class Run {
    private final String id;
    private final Amendments amendments;
    private final NavigableMap<Long, Manifest> checkpoints = new TreeMap<>();
    private final NavigableMap<Integer, Long> startOfAttempt = new TreeMap<>();

    private final List<AttemptStart> starts = new ArrayList<>();
    private final NavigableSet<Long> reachedSteps = new TreeSet<>();
    private final Imports imports = new Imports();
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
        trained = request.getImported();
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
            case RunEvents.EXTENDED ->
                trained = trained && (isImported() || !amendments.extend(RunEvents.changeIn(event)));
            case RunEvents.IMPORTED -> applyImport(event);
            case RunEvents.REWOUND -> {
                List<Long> steps = RunEvents.changeIn(event).getSteps();
                checkArgument(isImported() && steps.size() == 1, "only an imported run is rewound, and to one step");
                startOfAttempt.putIfAbsent(event.getAttempt(), steps.get(0));
            }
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

    private void applyImport(RunEvent event) {
        RunChange change = RunEvents.changeIn(event);
        Manifest weights = event.getManifest();
        checkArgument(isImported(), "the run is not an imported one");
        checkArgument(
                weights == null
                        ? change.getOrders().size() == 1
                                && change.getOrders().get(0).getSteps().size() == 1
                        : weights.getRun().equals(id),
                "an import has neither this run's weights nor an order for one step");
        long step = weights == null ? change.getOrders().get(0).getSteps().get(0) : weights.getStep();
        String part = weights == null ? change.getOrders().get(0).getRecipe().getId() : Imports.WEIGHTS;
        if (imports.add(part, step, change.getText())) {
            reachedSteps.add(step);
            amendments.addImport(List.copyOf(reachedSteps), change.getOrders());
            if (weights != null) {
                checkpoints.put(step, weights);
            }
        }
    }

    private void applyToAttempt(RunEvent event) {
        switch (event.getKind()) {
            case RunEvents.STARTED -> {
                checkArgument(event.getStart() != null, "a start is empty");
                startOfAttempt.put(attempt, event.getStart().getFromStep());
                starts.add(event.getStart());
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
                        reachedSteps.add(manifest.getStep());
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

    /** Whether it is trained elsewhere. */
    public boolean isImported() {
        return amendments.firstRequest().getImported();
    }

    public Imports imports() {
        return imports;
    }

    /** The steps of its checkpoints so far, and of imported matrices that came without weights. */
    public NavigableSet<Long> reachedSteps() {
        return Collections.unmodifiableNavigableSet(reachedSteps);
    }

    public boolean isThinned(long step) {
        return amendments.isThinned(step);
    }

    public NavigableMap<Long, Manifest> checkpoints() {
        return Collections.unmodifiableNavigableMap(checkpoints);
    }

    /** The checkpoints whose files have not been given up. */
    public NavigableMap<Long, Manifest> storedCheckpoints() {
        return Maps.filterKeys(checkpoints(), step -> !isThinned(step));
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

    /** How each attempt began, in order. */
    public List<AttemptStart> starts() {
        return List.copyOf(starts);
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

    public boolean isTrained() {
        return trained;
    }

    public Optional<String> failure() {
        return Optional.ofNullable(failure);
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
