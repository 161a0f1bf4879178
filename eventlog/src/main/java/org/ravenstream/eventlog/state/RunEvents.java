package org.ravenstream.eventlog.state;

import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;

/** Makes the events of the {@code runs} topic. {@link Runs} says what they mean. */
public final class RunEvents {
    static final String REQUESTED = "requested";
    static final String ASSIGNED = "assigned";
    static final String STARTED = "started";
    static final String CHECKPOINT = "checkpoint";
    static final String RESUME_POINT = "resume-point";
    static final String RELEASED = "released";
    static final String PAUSED = "paused";
    static final String RESUMED = "resumed";
    static final String FINISHED = "finished";
    static final String FAILED = "failed";
    static final String DELETED = "deleted";
    static final String PURGED = "purged";
    static final String EPOCH = "epoch";

    private RunEvents() {}

    public static RunEvent requested(String run, RunRequest request) {
        return event(run, REQUESTED, 0).setRequest(request).build();
    }

    public static RunEvent epochClaimed(int epoch, String coordinator) {
        return event("", EPOCH, 0).setEpoch(epoch).setWorker(coordinator).build();
    }

    public static RunEvent assigned(String run, int attempt, String trainer, int epoch, int deaths) {
        return event(run, ASSIGNED, attempt)
                .setWorker(trainer)
                .setEpoch(epoch)
                .setDeaths(deaths)
                .build();
    }

    public static RunEvent started(String run, int attempt, AttemptStart start) {
        return event(run, STARTED, attempt).setStart(start).build();
    }

    public static RunEvent checkpoint(Manifest manifest) {
        return event(manifest.getRun(), CHECKPOINT, manifest.getAttempt())
                .setManifest(manifest)
                .build();
    }

    /** A state to resume from, which is never listed or evaluated. */
    public static RunEvent resumePoint(Manifest manifest) {
        return event(manifest.getRun(), RESUME_POINT, manifest.getAttempt())
                .setManifest(manifest)
                .build();
    }

    /** The trainer has stopped in good order before the end. */
    public static RunEvent released(String run, int attempt) {
        return event(run, RELEASED, attempt).build();
    }

    public static RunEvent paused(String run) {
        return event(run, PAUSED, 0).build();
    }

    /** Lifts a pause, and gives whatever failed another try. */
    public static RunEvent resumed(String run) {
        return event(run, RESUMED, 0).build();
    }

    public static RunEvent finished(String run, int attempt) {
        return event(run, FINISHED, attempt).build();
    }

    /** From the attempt's trainer, with the epoch 0, or from the coordinator. */
    public static RunEvent failed(String run, int attempt, String reason, int epoch) {
        return event(run, FAILED, attempt).setReason(reason).setEpoch(epoch).build();
    }

    /** Permanent: every consumer drops the run, and its name is free again. */
    public static RunEvent deleted(String run) {
        return event(run, DELETED, 0).build();
    }

    public static boolean isDeletion(RunEvent event) {
        return event.getKind().equals(DELETED);
    }

    public static RunEvent purged(String run) {
        return event(run, PURGED, 0).build();
    }

    private static RunEvent.Builder event(String run, String kind, int attempt) {
        return RunEvent.newBuilder().setRun(run).setKind(kind).setAttempt(attempt);
    }
}
