package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Map;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunChange;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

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
    static final String ORDERED = "ordered";
    static final String WITHDRAWN = "withdrawn";
    static final String EXTENDED = "extended";
    static final String THINNED = "thinned";
    static final String RENAMED = "renamed";
    static final String NOTED = "noted";
    static final String IMPORTED = "imported";
    static final String REWOUND = "rewound";
    static final String LACKING = "lacking";
    static final String RESERVED = "reserved";
    static final String ABANDONED = "abandoned";
    static final String RESTORING = "restoring";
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

    /** Asks for more samples, and gives failed jobs another try. Steps whose files are gone are left out. */
    public static RunEvent ordered(String run, List<SampleOrder> orders) {
        return changed(run, ORDERED, RunChange.newBuilder().setOrders(orders)).build();
    }

    /** Takes these steps out of the replays with the same recipe and count. */
    public static RunEvent withdrawn(String run, List<SampleOrder> orders) {
        return changed(run, WITHDRAWN, RunChange.newBuilder().setOrders(orders)).build();
    }

    /** Gives a trained run further checkpoints to reach. */
    public static RunEvent extended(
            String run, List<Long> steps, List<SampleOrder> orders, Map<String, String> settings) {
        return changed(
                        run,
                        EXTENDED,
                        RunChange.newBuilder().setSteps(steps).setOrders(orders).setSettings(settings))
                .build();
    }

    /** Gives up the files of evaluated checkpoints, unless the run has had more orders meanwhile. */
    public static RunEvent thinned(String run, List<Long> steps, int ordersSeen, int epoch) {
        return changed(run, THINNED, RunChange.newBuilder().setSteps(steps).setOrdersSeen(ordersSeen))
                .setEpoch(epoch)
                .build();
    }

    /** It does not count if another run has the name. */
    public static RunEvent renamed(String run, String name) {
        return changed(run, RENAMED, RunChange.newBuilder().setText(name)).build();
    }

    public static RunEvent noted(String run, String note) {
        return changed(run, NOTED, RunChange.newBuilder().setText(note)).build();
    }

    public static boolean isRenaming(RunEvent event) {
        return event.getKind().equals(RENAMED);
    }

    /** The shards of an order for one step come from a file with this digest. */
    public static RunEvent imported(String run, SampleOrder order, String digest) {
        return changed(
                        run,
                        IMPORTED,
                        RunChange.newBuilder().setOrders(List.of(order)).setText(digest))
                .build();
    }

    public static RunEvent imported(Manifest weights, String digest) {
        return changed(weights.getRun(), IMPORTED, RunChange.newBuilder().setText(digest))
                .setManifest(weights)
                .build();
    }

    /** An imported run's losses after a step are from now on this attempt's. */
    public static RunEvent rewound(String run, int attempt, long step) {
        return changed(run, REWOUND, RunChange.newBuilder().setSteps(List.of(step)))
                .setAttempt(attempt)
                .build();
    }

    /** All the steps of a merged run whose files are not here. Unlike thinned ones, they may still come. */
    public static RunEvent lacking(String run, List<Long> steps) {
        return changed(run, LACKING, RunChange.newBuilder().setSteps(steps)).build();
    }

    /** Whether a merge copies an event. Names and files are each log's own affair. */
    public static boolean isMergeable(RunEvent event) {
        return !isRenaming(event) && !event.getKind().equals(LACKING);
    }

    /** A command is about to write files or records for a run that it will request afterwards. */
    public static RunEvent reserved(String run, String command) {
        return event(run, RESERVED, 0).setWorker(command).build();
    }

    /** Gives up a reserved run, unless its request has come meanwhile. */
    public static RunEvent abandoned(String run, int epoch) {
        return event(run, ABANDONED, 0).setEpoch(epoch).build();
    }

    /** The run's events from here to its request are held back, and applied right after it. */
    public static RunEvent restoring(String run) {
        return event(run, RESTORING, 0).build();
    }

    /** Permanent: every consumer drops the run, and its name is free again. */
    public static RunEvent deleted(String run) {
        return event(run, DELETED, 0).build();
    }

    public static boolean isDeletion(RunEvent event) {
        return event.getKind().equals(DELETED) || event.getKind().equals(PURGED);
    }

    public static RunEvent purged(String run) {
        return event(run, PURGED, 0).build();
    }

    private static RunEvent.Builder event(String run, String kind, int attempt) {
        return RunEvent.newBuilder().setRun(run).setKind(kind).setAttempt(attempt);
    }

    private static RunEvent.Builder changed(String run, String kind, RunChange.Builder change) {
        return event(run, kind, 0).setChange(change.build());
    }

    static RunChange changeIn(RunEvent event) {
        checkArgument(event.getChange() != null, "a change is empty");
        return event.getChange();
    }
}
