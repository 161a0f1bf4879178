package org.ravenstream.coordinator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.StoredFile;

/**
 * Which of a run's files nothing will read again. A checkpoint's weights stay unless it is thinned. It is safe to
 * act on however stale, since it calls no file garbage that a later event could make count.
 *
 * @param isSettled whether no manifest that counts can still come for a folder
 */
public record Retention(Set<String> needed, Predicate<CheckpointFolder> isSettled) {
    private static final int RESUMABLE_CHECKPOINTS = 2;

    public static Retention of(Run run) {
        List<StoredFile> needed = new ArrayList<>();
        int newer = 0;
        for (Manifest checkpoint : run.storedCheckpoints().descendingMap().values()) {
            needed.addAll(List.of(checkpoint.getWeights(), checkpoint.getAveraged()));
            if (newer++ < RESUMABLE_CHECKPOINTS || run.request().getKeepResumeState()) {
                needed.add(checkpoint.getResumeState());
            }
        }
        // An import writes only what it is about to claim, so none of its folders is ever superseded.
        Predicate<CheckpointFolder> isSettled = folder -> false;
        if (run instanceof TrainedRun own) {
            needed.addAll(stateToGoOnFrom(own));
            int attempt = own.attempt();
            long saved = own.latest().map(Manifest::getStep).orElse(-1L);
            isSettled = folder -> folder.attempt() < attempt || (folder.attempt() == attempt && folder.step() <= saved);
        }
        return new Retention(
                needed.stream()
                        .filter(Objects::nonNull)
                        .map(StoredFile::getLocation)
                        .collect(Collectors.toSet()),
                isSettled);
    }

    /** A fork's resume state may be null. */
    private static List<StoredFile> stateToGoOnFrom(TrainedRun run) {
        return run.latest()
                .map(latest -> List.of(latest.getWeights(), latest.getAveraged(), latest.getResumeState()))
                .or(() -> Optional.ofNullable(run.request().getOrigin())
                        .map(origin ->
                                Arrays.asList(origin.getWeights(), origin.getAveraged(), origin.getResumeState())))
                .orElse(List.of());
    }

    public List<String> garbage(List<String> stored) {
        return stored.stream()
                .filter(location -> !needed.contains(location))
                .filter(location ->
                        CheckpointFolder.holding(location).filter(isSettled).isPresent())
                .toList();
    }
}
