package org.ravenstream.lab.plan;

import com.google.common.base.Joiner;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.events.Manifest;

/**
 * Which of a run's checkpoints a user means.
 *
 * @param listed steps, or {@code last}; none for all
 * @param every takes every Nth of those in the range, and its last
 */
public record Checkpoints(List<String> listed, long from, long to, int every) {
    public static final long LAST = Long.MAX_VALUE;

    private static final int MAX_STEPS_LISTED = 20;

    public Checkpoints {
        if (every < 1) {
            throw new InvalidInputException("--every: " + every + " is out of range; give 1 or more");
        }
    }

    /** The step that a user wrote, or {@link #LAST}. */
    public static Optional<Long> parse(String step) {
        return step.equalsIgnoreCase("last")
                ? Optional.of(LAST)
                : Optional.ofNullable(Longs.tryParse(step.replace("_", ""))).filter(number -> number >= 0);
    }

    /** Those that still have their files. */
    List<Long> of(Run run) {
        Stream<Long> candidates = listed.isEmpty()
                ? run.storedCheckpoints().keySet().stream()
                : listed.stream().map(step -> stored(run, step).getStep());
        List<Long> inRange = candidates
                .filter(step -> step >= from && step <= to)
                .distinct()
                .sorted()
                .toList();
        if (inRange.isEmpty()) {
            throw new InvalidInputException("'" + run.name() + "' has no checkpoint in that range; " + cure(run));
        }
        return IntStream.range(0, inRange.size())
                .filter(i -> i % every == 0 || i == inRange.size() - 1)
                .mapToObj(inRange::get)
                .toList();
    }

    /** The checkpoint at a step, or {@code last}, if it still has its files. */
    public static Manifest stored(Run run, String step) {
        NavigableMap<Long, Manifest> stored = run.storedCheckpoints();
        Long number = parse(step)
                .map(given -> given == LAST && !stored.isEmpty() ? stored.lastKey() : given)
                .orElse(null);
        Manifest found = number == null ? null : stored.get(number);
        if (found == null) {
            boolean thinned = number != null && run.checkpoints().containsKey(number);
            throw new InvalidInputException("--step: '" + run.name()
                    + (thinned ? "' has thinned its checkpoint at step " : "' has no checkpoint at step ") + step + "; "
                    + cure(run));
        }
        return found;
    }

    /** The last checkpoint that still has its files. */
    public static Manifest last(Run run) {
        if (run.storedCheckpoints().isEmpty()) {
            throw new InvalidInputException("'" + run.name() + "' has no weights; " + cure(run));
        }
        return run.storedCheckpoints().lastEntry().getValue();
    }

    private static String cure(Run run) {
        Set<Long> steps = run.storedCheckpoints().keySet();
        if (steps.isEmpty()) {
            if (!run.checkpoints().isEmpty()) {
                return run.merged().lacking().isEmpty()
                        ? "restore it from an archive with weights"
                        : "merge it again with them";
            }
            return run instanceof ImportedRun
                    ? "import its weights with --checkpoints, into a run whose --model is their preset"
                    : "let it train first";
        }
        return "give one of "
                + (steps.size() <= MAX_STEPS_LISTED
                        ? Joiner.on(", ").join(steps)
                        : "the checkpoints in raven runs --json");
    }
}
