package org.ravenstream.lab.plan;

import com.google.common.base.Joiner;
import com.google.common.collect.Sets;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.ravenstream.coordinator.Thinning;
import org.ravenstream.schemas.events.RunRequest;

/** Tells a user which of a run's checkpoints will still have their weights when it ends. */
public record KeptCheckpoints(RunRequest request) {
    private static final int MAX_STEPS_LISTED = 50;

    public Set<Long> steps() {
        return keptWith(request.getKeepEvery());
    }

    public String describe() {
        int all = request.getCheckpointSteps().size();
        Set<Long> kept = steps();
        if (kept.size() == all) {
            return "keeps all " + all + " checkpoints";
        }
        String which = kept.size() <= MAX_STEPS_LISTED || request.getKeepEvery() == 0
                ? "at steps " + listed(kept)
                : "one in " + request.getKeepEvery() + " and those at steps " + listed(keptWith(0));
        return "keeps " + kept.size() + " of " + all + " checkpoints, " + which
                + ". The others keep their samples and figures; with checkpoint.keep-every=1 a new run keeps all";
    }

    /** What an extension gives up: checkpoints that stayed only because they were the newest. */
    public Optional<String> describeLossSince(KeptCheckpoints shorter) {
        Set<Long> lost = Sets.difference(shorter.steps(), steps());
        return lost.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "no longer keeps step" + (lost.size() == 1 ? " " : "s ") + listed(lost)
                                + " once newer checkpoints come; until then, raven export --weights --step N saves the weights");
    }

    private Set<Long> keptWith(int every) {
        return new TreeSet<>(Thinning.kept(request.getCheckpointSteps(), every));
    }

    private static String listed(Set<Long> steps) {
        return Joiner.on(", ").join(steps);
    }
}
