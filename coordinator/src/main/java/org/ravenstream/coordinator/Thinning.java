package org.ravenstream.coordinator;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.events.RunEvent;

/** Decides which evaluated checkpoints give up their files: a pure function of the log's state. */
public final class Thinning {
    private static final int NEWEST_KEPT = 2;
    private static final int KEPT_PER_DOUBLING = 2;

    private Thinning() {}

    static Optional<RunEvent> decide(Run run, int epoch, ScoredShards scored) {
        int every = run.request().getKeepEvery();

        Set<Long> kept = kept(List.copyOf(run.checkpoints().keySet()), every);
        List<Long> dropped = run.storedCheckpoints().keySet().stream()
                .filter(step -> !kept.contains(step))
                .filter(step -> run.plan().jobs(step).stream().allMatch(job -> scored.has(run, job)))
                .toList();
        return dropped.isEmpty()
                ? Optional.empty()
                : Optional.of(RunEvents.thinned(
                        run.id(), dropped, run.request().getOrders().size(), epoch));
    }

    /** Of a run's checkpoints so far, those that keep their files: the first, the newest, every Nth, and a log-spaced set. */
    public static Set<Long> kept(List<Long> steps, int every) {
        return IntStream.range(0, steps.size())
                .filter(i -> i == 0
                        || i >= steps.size() - NEWEST_KEPT
                        || (every > 0 && i % every == 0)
                        || rung(steps.get(i)) != rung(steps.get(i - 1)))
                .mapToObj(steps::get)
                .collect(Collectors.toSet());
    }

    /** The first checkpoint on each rung of this ladder always stays. */
    private static int rung(long step) {
        return step == 0 ? -1 : LongMath.log2(LongMath.checkedPow(step, KEPT_PER_DOUBLING), RoundingMode.FLOOR);
    }
}
