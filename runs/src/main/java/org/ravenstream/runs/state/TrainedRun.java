package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;

/** A run that our trainers train. Only the events of its current attempt count, and only until that attempt ends. */
public final class TrainedRun extends Run {
    private final List<AttemptStart> starts = new ArrayList<>();
    private @Nullable Manifest latest;
    private @Nullable String trainer;
    private @Nullable String failure;
    private int attempt;
    private int deaths;
    private boolean savedThisAttempt;
    private boolean trained;

    TrainedRun(String id, RunRequest request) {
        super(id, request);
    }

    @Override
    void apply(RunEvent event) {
        super.apply(event);
        switch (event.getKind()) {
            case RunEvents.RESUMED -> {
                failure = null;
                deaths = 0;
            }
            case RunEvents.EXTENDED -> trained = trained && !amendments().extend(RunEvents.changeIn(event));
            case RunEvents.IMPORTED, RunEvents.REWOUND ->
                throw new IllegalArgumentException("the run is not an imported one");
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
                startCurve(attempt, event.getStart().getFromStep());
                starts.add(event.getStart());
            }
            case RunEvents.CHECKPOINT, RunEvents.RESUME_POINT -> {
                Manifest manifest = event.getManifest();
                checkArgument(manifest != null && manifest.getRun().equals(id()), "the manifest is not this run's");
                if (latest == null || manifest.getStep() > latest.getStep()) {
                    latest = manifest;
                    deaths = 0;
                    savedThisAttempt = true;
                    if (event.getKind().equals(RunEvents.CHECKPOINT)) {
                        reach(manifest.getStep(), manifest);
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
            default -> {}
        }
    }

    @Override
    public long savedStep() {
        return latest == null ? request().getCheckpointSteps().get(0) : latest.getStep();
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

    /** How each attempt began, in order. */
    public List<AttemptStart> starts() {
        return List.copyOf(starts);
    }

    public boolean isTrained() {
        return trained;
    }

    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }
}
