package org.ravenstream.coordinator;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.store.CheckpointFolder;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.StoredFile;

/** Decides which of a run's files nothing will read again. The weights of a checkpoint that counts always stay. */
final class Retention {
    private static final int RESUMABLE_CHECKPOINTS = 2;

    private Retention() {}

    static List<String> garbage(Run run, List<String> stored) {
        List<StoredFile> needed = new ArrayList<>();
        int newer = 0;
        for (Manifest checkpoint : run.checkpoints().descendingMap().values()) {
            needed.addAll(List.of(checkpoint.getWeights(), checkpoint.getAveraged()));
            if (newer++ < RESUMABLE_CHECKPOINTS || run.request().getKeepResumeState()) {
                needed.add(checkpoint.getResumeState());
            }
        }
        run.latest()
                .ifPresent(latest ->
                        needed.addAll(List.of(latest.getWeights(), latest.getAveraged(), latest.getResumeState())));
        Set<String> keep = needed.stream().map(StoredFile::getLocation).collect(Collectors.toSet());
        return stored.stream()
                .filter(location -> !keep.contains(location))
                .filter(location -> CheckpointFolder.holding(location)
                        .filter(folder -> isSettled(run, folder))
                        .isPresent())
                .toList();
    }

    /** Whether no manifest that counts can still come for a folder. */
    private static boolean isSettled(Run run, CheckpointFolder folder) {
        return folder.attempt() < run.attempt()
                || (folder.attempt() == run.attempt()
                        && folder.step() <= run.latest().map(Manifest::getStep).orElse(-1L));
    }
}
