package org.ravenstream.coordinator;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunOrigin;
import org.ravenstream.schemas.events.StoredFile;

/**
 * Which of a run's files nothing will read again. A checkpoint's weights stay unless it is thinned. It is safe to
 * act on however stale, since it calls no file garbage that a later event could make count.
 */
public record Retention(Set<String> needed, int attempt, long savedStep) {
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
        run.latest()
                .ifPresent(latest ->
                        needed.addAll(List.of(latest.getWeights(), latest.getAveraged(), latest.getResumeState())));
        RunOrigin origin = run.request().getOrigin();
        if (origin != null && run.latest().isEmpty()) {
            Stream.of(origin.getWeights(), origin.getAveraged(), origin.getResumeState())
                    .filter(Objects::nonNull)
                    .forEach(needed::add);
        }
        return new Retention(
                needed.stream().map(StoredFile::getLocation).collect(Collectors.toSet()),
                run.attempt(),
                run.latest().map(Manifest::getStep).orElse(-1L));
    }

    public List<String> garbage(List<String> stored) {
        return stored.stream()
                .filter(location -> !needed.contains(location))
                .filter(location -> CheckpointFolder.holding(location)
                        .filter(this::isSettled)
                        .isPresent())
                .toList();
    }

    /** Whether no manifest that counts can still come for a folder. */
    private boolean isSettled(CheckpointFolder folder) {
        return folder.attempt() < attempt || (folder.attempt() == attempt && folder.step() <= savedStep);
    }
}
