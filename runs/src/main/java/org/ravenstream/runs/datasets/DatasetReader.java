package org.ravenstream.runs.datasets;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PackedMatrices;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.SplitSeal;

/** Reads a dataset of matrices from the log. Nothing can get at part of a split through it. */
public record DatasetReader(EventLog log, String id, MatrixSpec spec, StopSignal stop) implements Dataset {
    private record Sealed(EventLog log, String dataset, Split split, String digest) {}

    /** The trainer and an evaluator want the training split at the same time, and it can be gigabytes. */
    private static final Cache<Sealed, List<Matrix>> IN_USE =
            CacheBuilder.newBuilder().weakValues().build();

    /** Once {@code stop} is raised, a read that waits for a seal throws {@link CancellationException}. */
    public static Dataset open(EventLog log, String id, StopSignal stop) {
        MatrixSpec spec = Datasets.read(log)
                .spec(id, MatrixSpec.class)
                .orElseThrow(() -> new IllegalArgumentException("the log has no dataset '" + id + "' of matrices"));
        return new DatasetReader(log, id, spec, stop);
    }

    @Override
    public List<Matrix> read(Split split) {
        SplitSeal seal = Datasets.awaitSeal(log, id, split, stop);
        try {
            return IN_USE.get(new Sealed(log, id, split, seal.getDigest()), () -> readAndVerify(split, seal));
        } catch (ExecutionException | UncheckedExecutionException | ExecutionError e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }

    private List<Matrix> readAndVerify(Split split, SplitSeal seal) {
        PackedMatrices matrices = new PackedMatrices(spec.size(split));
        try (LogReader reader = log.reader("dataset-reader")) {
            reader.onPartition(Topics.matrices(id), Topics.partitionOfMatrices(split.label()), event -> {
                List<Matrix> cells = Matrix.unpack(event.getCells());
                checkArgument(cells.size() == 1, "the record holds %s matrices, not one", cells.size());
                checkArgument(event.getIndex() >= 0 && event.getIndex() < matrices.size(), "the index is out of range");
                matrices.put(event.getIndex(), cells.get(0));
            });
            reader.catchUp();
        }
        if (seal.getCount() != matrices.size() || !Supplied.digestOf(matrices).equals(seal.getDigest())) {
            throw Datasets.brokenSeal(id, split);
        }
        return Collections.unmodifiableList(matrices);
    }
}
