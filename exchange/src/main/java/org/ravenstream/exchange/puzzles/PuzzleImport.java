package org.ravenstream.exchange.puzzles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Place;
import org.ravenstream.puzzles.files.PuzzleFile;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.PuzzleEvents;
import org.ravenstream.runs.datasets.PuzzleWriter;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetPuzzle;

/** Streams a user's puzzles into the log. Run again, it passes over those that an earlier try got in. */
public final class PuzzleImport {
    /** Follows an import. */
    public interface Observer {
        /** Is told how far through the source the import is, and says whether to go on. */
        boolean proceed(long done);

        void skipped(String problem);
    }

    /** A puzzle that the log has: hashes of its file's name and of its content. */
    private record Present(long source, long fingerprint) {}

    private final PuzzleSelection selection;
    private final Map<Split, PuzzleWriter> writers = new EnumMap<>(Split.class);
    private final Map<String, List<Present>> present = new HashMap<>();
    private boolean stopped;

    /** The dataset must have been announced. */
    public PuzzleImport(EventLog log, String dataset, PuzzleSelection selection) {
        this.selection = selection;
        Split.OF_CHOICES.forEach(split -> writers.put(split, new PuzzleWriter(log, dataset, split)));
        log.read(Topics.puzzles(dataset), this::notePresent);
    }

    /** How many puzzles an earlier try got in. */
    public int resumed() {
        return present.values().stream().mapToInt(List::size).sum();
    }

    /** Returns where the last seal was written, unless the observer stopped it. */
    public Optional<Place> run(Observer observer) throws IOException {
        selection.source().forEach(entry -> {
            if (selection.isWanted(entry) && !isPresent(entry.name())) {
                selection.read(entry, observer::skipped).ifPresent(this::add);
            }
            stopped = !observer.proceed(entry.done());
            return !stopped;
        });
        if (stopped) {
            writers.values().forEach(PuzzleWriter::flush);
            return Optional.empty();
        }
        writerOf(Split.VALIDATION).seal();
        writerOf(Split.TEST).seal();
        return Optional.of(writerOf(Split.TRAIN).seal());
    }

    /** Only an unbroken run from index 0 counts. */
    private void notePresent(DatasetPuzzle puzzle) {
        List<Present> known = presentIn(puzzle.getSplit());
        Present one = new Present(hashOf(puzzle.getSource()), PuzzleEvents.fingerprintOf(puzzle));
        if (puzzle.getIndex() == known.size()) {
            known.add(one);
        } else if (puzzle.getIndex() >= 0 && puzzle.getIndex() < known.size()) {
            known.set(puzzle.getIndex(), one);
        }
    }

    /** Counts a file that the log already has in its place. */
    private boolean isPresent(String name) {
        Optional<Split> split = PuzzleFile.splitOf(name);
        if (split.isEmpty()) {
            return false;
        }
        PuzzleWriter writer = writerOf(split.get());
        List<Present> known = presentIn(split.get().label());
        if (writer.count() >= known.size() || known.get(writer.count()).source() != hashOf(name)) {
            return false;
        }
        writer.skip(known.get(writer.count()).fingerprint());
        return true;
    }

    private void add(PuzzleFile file) {
        Split split = PuzzleFile.splitOf(file.name()).orElseThrow();
        writerOf(split).add(PuzzleEvents.of(split, writerOf(split).count(), file));
    }

    private List<Present> presentIn(String split) {
        return present.computeIfAbsent(split, unused -> new ArrayList<>());
    }

    private PuzzleWriter writerOf(Split split) {
        return requireNonNull(writers.get(split));
    }

    private static long hashOf(String name) {
        return Hashing.farmHashFingerprint64().hashString(name, UTF_8).asLong();
    }
}
