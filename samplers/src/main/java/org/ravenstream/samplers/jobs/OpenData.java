package org.ravenstream.samplers.jobs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.datasets.DatasetReader;
import org.ravenstream.runs.datasets.PuzzleSplit;
import org.ravenstream.schemas.Topics;

/** The splits that a sampler's jobs have read lately, since neighbouring jobs mostly share them. */
public final class OpenData implements AutoCloseable {
    /** Both splits of two runs that take turns. */
    private static final int PUZZLE_SPLITS_KEPT = 4;

    private final EventLog log;
    private final Path scratch;
    private final StopSignal stop;
    private final Map<Split, List<Matrix>> matrices = new EnumMap<>(Split.class);
    private final Map<String, PuzzleSplit> puzzles = new LinkedHashMap<>(PUZZLE_SPLITS_KEPT, 1, true);
    private @Nullable Dataset dataset;

    public OpenData(EventLog log, Path scratch, StopSignal stop) {
        this.log = log;
        this.scratch = scratch;
        this.stop = stop;
    }

    Dataset dataset(String id) {
        if (dataset == null || !dataset.id().equals(id)) {
            matrices.clear();
            dataset = DatasetReader.open(log, id, stop);
        }
        return dataset;
    }

    List<Matrix> matrices(String id, Split split) {
        return matrices.computeIfAbsent(split, dataset(id)::read);
    }

    PuzzleSplit puzzles(String id, Split split) throws IOException {
        String key = Topics.key(id, split);
        if (!puzzles.containsKey(key)) {
            if (puzzles.size() == PUZZLE_SPLITS_KEPT) {
                requireNonNull(puzzles.remove(puzzles.keySet().iterator().next()))
                        .close();
            }
            puzzles.put(key, PuzzleSplit.open(log, id, split, scratch, stop));
        }
        return requireNonNull(puzzles.get(key));
    }

    @Override
    public void close() throws IOException {
        for (PuzzleSplit split : puzzles.values()) {
            split.close();
        }
    }
}
