package org.ravenstream.lab.merge;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ravenstream.coordinator.Retention;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.StoredFile;

/** Keeps the files of a merged run, {@code ours}, in step with those of its original, {@code theirs}. */
record FileMerge(SourceLog source, Run theirs, CheckpointStore store, Run ours) {
    /** Links or copies the files that the run still needs, and says whether any were new. */
    boolean bring() throws IOException {
        Set<String> needed = Retention.of(theirs).needed();
        Set<String> stored = Set.copyOf(store.list(ours.id()));
        boolean any = false;
        for (StoredFile file : named()) {
            if (needed.contains(file.getLocation()) && !stored.contains(file.getLocation()) && isWanted(file)) {
                any |= bring(file);
            }
        }
        return any;
    }

    private boolean bring(StoredFile file) throws IOException {
        try {
            store.adopt(file, source.pathOf(file));
            return true;
        } catch (NoSuchFileException e) {
            // A running job may have cleared it since its log was read.
            if (Files.exists(source.pathOf(file))) {
                throw e;
            }
            return false;
        }
    }

    private boolean isWanted(StoredFile file) {
        return CheckpointFolder.holding(file.getLocation())
                .filter(folder -> folder.run().equals(ours.id()) && isKept(folder.step()))
                .isPresent();
    }

    private List<StoredFile> named() {
        Stream<StoredFile> ofOrigin = Stream.ofNullable(theirs.request().getOrigin())
                .flatMap(origin -> Stream.of(origin.getWeights(), origin.getAveraged(), origin.getResumeState()));
        return Stream.concat(
                        states().flatMap(state ->
                                Stream.of(state.getWeights(), state.getAveraged(), state.getResumeState())),
                        ofOrigin)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The steps whose weights are not here, unless the log says just that already. */
    Optional<List<Long>> newlyLacking() throws IOException {
        Set<String> stored = Set.copyOf(store.list(ours.id()));
        Set<Long> lacking = states().filter(
                        state -> !stored.contains(state.getWeights().getLocation())
                                || !stored.contains(state.getAveraged().getLocation()))
                .map(Manifest::getStep)
                .collect(Collectors.toSet());
        return Sets.symmetricDifference(lacking, ours.merged().lacking()).stream()
                        .anyMatch(this::isKept)
                ? Optional.of(lacking.stream().sorted().toList())
                : Optional.empty();
    }

    /** A link would keep on disk what the source has thinned or superseded. This also clears what a killed merge left. */
    void clearUnneeded() throws IOException {
        for (String location : Retention.of(ours).garbage(store.list(ours.id()))) {
            store.delete(location);
        }
    }

    private boolean isKept(long step) {
        return !ours.amendments().isThinned(step);
    }

    private Stream<Manifest> states() {
        return Stream.concat(
                theirs.checkpoints().values().stream(),
                theirs instanceof TrainedRun own ? own.latest().stream() : Stream.empty());
    }
}
