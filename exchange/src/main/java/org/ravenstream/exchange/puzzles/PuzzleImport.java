package org.ravenstream.exchange.puzzles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.puzzles.files.PuzzleFile;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.PuzzleEvents;
import org.ravenstream.runs.datasets.PuzzleWriter;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetPuzzle;

/** Streams a user's puzzles into the log. Run again, it passes over those that an earlier try got in. */
public final class PuzzleImport {
    /** A puzzle that the log has: hashes of its file's name and of its content. */
    private record Present(long source, long fingerprint) {}

    private final PuzzleSelection selection;
    private final Map<Split, PuzzleWriter> writers = new EnumMap<>(Split.class);
    private final ListMultimap<String, Present> present = ArrayListMultimap.create();

    /** The dataset must have been announced. */
    public PuzzleImport(EventLog log, String dataset, PuzzleSelection selection) {
        this.selection = selection;
        Split.OF_CHOICES.forEach(split -> writers.put(split, new PuzzleWriter(log, dataset, split)));
        log.read(Topics.puzzles(dataset), this::notePresent);
    }

    /** How many puzzles an earlier try got in. */
    public int resumed() {
        return present.size();
    }

    /**
     * Says whether the dataset is whole and sealed.
     *
     * @param proceed is told how far through the source the import is, and says whether to go on
     * @param skipped is told what is wrong with each file that is left out
     */
    public boolean run(LongPredicate proceed, Consumer<String> skipped) throws IOException {
        boolean isWhole = selection.source().forEach(entry -> {
            if (selection.isWanted(entry) && !isPresent(entry.name())) {
                selection.read(entry, skipped).ifPresent(this::add);
            }
            return proceed.test(entry.done());
        });
        if (isWhole) {
            // The training split goes last, since its seal stands for the whole import.
            List.of(Split.VALIDATION, Split.TEST, Split.TRAIN)
                    .forEach(split -> writerOf(split).seal());
        } else {
            writers.values().forEach(PuzzleWriter::flush);
        }
        return isWhole;
    }

    /** Only an unbroken run from index 0 counts. */
    private void notePresent(DatasetPuzzle puzzle) {
        List<Present> known = present.get(puzzle.getSplit());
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
        List<Present> known = present.get(split.get().label());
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

    private PuzzleWriter writerOf(Split split) {
        return requireNonNull(writers.get(split));
    }

    private static long hashOf(String name) {
        return Hashing.farmHashFingerprint64().hashString(name, UTF_8).asLong();
    }
}
