package org.ravenstream.runs.state;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ravenstream.runs.service.Role;
import org.ravenstream.schemas.events.Heartbeat;

/** The fold of the {@code workers} topic: who is alive. */
public final class Workers {
    public static final Duration TIMEOUT = Duration.ofSeconds(8);
    public static final String ALL_RUNS = "*";
    public static final String CPU = "cpu";

    private static final String JOBS_OF = "jobs:";

    private static final String IMPORT_OF = "import:";

    private record Seen(Heartbeat beat, Instant time) {}

    private final Map<String, Seen> byId = new HashMap<>();
    private Instant now = Instant.EPOCH;

    public void apply(Heartbeat beat, Instant time) {
        if (time.isBefore(now.minus(TIMEOUT))) {
            // The broker has moved to a host whose clock is behind. The dead must not live on until it catches up.
            Duration setBack = Duration.between(time, now);
            byId.replaceAll((worker, seen) -> new Seen(seen.beat(), seen.time().minus(setBack)));
        }
        byId.put(beat.getWorker(), new Seen(beat, time));
        now = time;
    }

    /** The broker's time at the newest heartbeat. It stands still when nobody beats. */
    public Instant now() {
        return now;
    }

    public boolean isAlive(String worker, Instant at) {
        Seen seen = byId.get(worker);
        return seen != null
                && !seen.beat().getLeaving()
                && seen.time().plus(TIMEOUT).isAfter(at);
    }

    /** False for a worker whose first heartbeat has yet to be read. */
    public boolean isGone(String worker, Instant at) {
        return byId.containsKey(worker) && !isAlive(worker, at);
    }

    /** Whether a worker fell silent, rather than stopping in good order. */
    public boolean hasDied(String worker, Instant at) {
        Seen seen = byId.get(worker);
        return seen == null || (!seen.beat().getLeaving() && !isAlive(worker, at));
    }

    /** The ids of a role's live workers, those on a GPU first, and otherwise sorted. */
    public List<String> alive(Role role, Instant at) {
        return beating(at)
                .filter(beat -> beat.getRole().equals(role.label()))
                .map(Heartbeat::getWorker)
                .sorted(Comparator.comparing(this::isOnCpu).thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    public boolean isOnCpu(String worker) {
        return requireNonNull(byId.get(worker)).beat().getDevice().equals(CPU);
    }

    public boolean hasLiveTrainer(Run run, Instant at) {
        return run instanceof TrainedRun own
                && own.trainer().filter(trainer -> isAlive(trainer, at)).isPresent();
    }

    public boolean isWanted(Run run, Instant at) {
        return beating(at)
                .anyMatch(beat ->
                        beat.getWants().contains(run.id()) || beat.getWants().contains(ALL_RUNS));
    }

    /** What a command wants when it needs a run's jobs done, and has no say in its training. */
    public static String jobsOf(Run run) {
        return JOBS_OF + run.id();
    }

    /** What a command says while it has more to import into a run. */
    public static String importOf(Run run) {
        return IMPORT_OF + run.id();
    }

    public boolean isBeingImported(Run run, Instant at) {
        return beating(at).anyMatch(beat -> beat.getWants().contains(importOf(run)));
    }

    /** Whether a run's jobs are to be done. */
    public boolean areJobsWanted(Run run, Instant at) {
        return (!run.isPaused() && isWanted(run, at))
                || beating(at).anyMatch(beat -> beat.getWants().contains(jobsOf(run)));
    }

    /** Whether a worker is on a device that the run's own commands asked for, if they asked for any. */
    public boolean suits(String worker, Run run, Instant at) {
        List<String> asked = beating(at)
                .filter(beat -> !Collections.disjoint(beat.getWants(), List.of(run.id(), jobsOf(run))))
                .flatMap(beat -> beat.getDevices().stream())
                .toList();
        return asked.isEmpty()
                || asked.contains(requireNonNull(byId.get(worker)).beat().getDevice());
    }

    /** The newest heartbeat of each live worker. */
    public Stream<Heartbeat> beating(Instant at) {
        return byId.values().stream().map(Seen::beat).filter(beat -> isAlive(beat.getWorker(), at));
    }
}
