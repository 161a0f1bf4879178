package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ravenstream.schemas.events.RunEvent;

/** The fold of the {@code runs} topic. Every reader sees one order, and so agrees on which events count. */
public final class Runs {
    private final Map<String, Run> byId = new LinkedHashMap<>();
    private final Map<String, List<RunEvent>> beingRestored = new HashMap<>();
    private final Map<String, String> reservations = new HashMap<>();
    private final Set<String> abandoned = new HashSet<>();
    private final Set<String> awaitingPurge = new LinkedHashSet<>();
    private final Map<String, Consumer<RunEvent>> observers = new HashMap<>();
    private int epoch;
    private String coordinator = "";

    public void apply(RunEvent event) {
        if (event.getKind().equals(RunEvents.EPOCH)) {
            checkArgument(event.getWorker() != null, "an epoch claim names no coordinator");
            if (event.getEpoch() > epoch) {
                epoch = event.getEpoch();
                coordinator = event.getWorker();
            }
        } else if (event.getKind().equals(RunEvents.REQUESTED)) {
            checkArgument(event.getRequest() != null, "a request is empty");
            List<RunEvent> history = Objects.requireNonNullElse(beingRestored.remove(event.getRun()), List.of());
            if (named(event.getRequest().getName()).isEmpty() && isUnused(event.getRun())) {
                reservations.remove(event.getRun());
                Run run = Run.of(event.getRun(), event.getRequest());
                byId.put(event.getRun(), run);
                if (event.getMerged() > 0) {
                    run.take(event);
                }
                tellObserver(event);
                history.forEach(this::apply);
            }
        } else if (event.getKind().equals(RunEvents.RESERVED)) {
            checkArgument(event.getWorker() != null, "a reservation names no command");
            if (isUnused(event.getRun())) {
                reservations.put(event.getRun(), event.getWorker());
            }
        } else if (event.getKind().equals(RunEvents.ABANDONED)) {
            if (counts(event) && reservations.remove(event.getRun()) != null) {
                beingRestored.remove(event.getRun());
                abandoned.add(event.getRun());
                awaitingPurge.add(event.getRun());
            }
        } else if (event.getKind().equals(RunEvents.PURGED) && abandoned.contains(event.getRun())) {
            awaitingPurge.remove(event.getRun());
        } else if (event.getKind().equals(RunEvents.RESTORING)) {
            if (isUnused(event.getRun())) {
                beingRestored.put(event.getRun(), new ArrayList<>());
            }
        } else if (beingRestored.containsKey(event.getRun())) {
            beingRestored.get(event.getRun()).add(event);
        } else if (byId.containsKey(event.getRun())
                && counts(event)
                && byId.get(event.getRun()).take(event)) {
            tellObserver(event);
        }
    }

    private boolean isUnused(String id) {
        return !byId.containsKey(id) && !abandoned.contains(id);
    }

    /** The ids that are reserved and not yet requested, each with its command. */
    public Map<String, String> reservations() {
        return Collections.unmodifiableMap(reservations);
    }

    /** The ids that never became runs, and whose files and records are still there. */
    public Set<String> abandoned() {
        return Collections.unmodifiableSet(awaitingPurge);
    }

    /** From now on, hands over each of a run's events that reaches it, in the order applied. */
    public void observe(String run, Consumer<RunEvent> observer) {
        observers.put(run, observer);
    }

    private void tellObserver(RunEvent event) {
        observers.getOrDefault(event.getRun(), unused -> {}).accept(event);
    }

    private boolean counts(RunEvent event) {
        boolean takesAName = event.getKind().equals(RunEvents.RENAMED)
                && named(RunEvents.changeIn(event).getText()).isPresent();
        return !takesAName && (event.getEpoch() == 0 || event.getEpoch() == epoch);
    }

    /** The runs that are not deleted, oldest first. */
    public List<Run> all() {
        return byId.values().stream().filter(run -> !run.isDeleted()).toList();
    }

    /** Those of them that are not imported. */
    public List<TrainedRun> trainedHere() {
        return trained(all()).toList();
    }

    private static Stream<TrainedRun> trained(Collection<Run> runs) {
        return runs.stream().filter(TrainedRun.class::isInstance).map(TrainedRun.class::cast);
    }

    public List<Run> deleted() {
        return byId.values().stream().filter(Run::isDeleted).toList();
    }

    public Optional<Run> withId(String id) {
        return Optional.ofNullable(byId.get(id)).filter(run -> !run.isDeleted());
    }

    public Optional<Run> named(String name) {
        return all().stream().filter(run -> run.name().equals(name)).findFirst();
    }

    /** The run that a trainer has not let go of yet, even if it is deleted. */
    public Optional<TrainedRun> heldBy(String trainer) {
        return trained(byId.values())
                .filter(run -> run.trainer().equals(Optional.of(trainer)))
                .findFirst();
    }

    public int epoch() {
        return epoch;
    }

    /** The worker that claimed the current epoch; empty before any claim. */
    public String coordinator() {
        return coordinator;
    }
}
