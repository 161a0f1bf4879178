package org.ravenstream.eventlog.datasets;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PackedMatrices;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetRequest;
import org.ravenstream.schemas.events.SplitSeal;

/** Reads a dataset from the log. Nothing can get at part of a split through it. */
public final class DatasetReader implements Dataset {
    private record Sealed(EventLog log, String dataset, Split split, String digest) {}

    /** The trainer and an evaluator want the training split at the same time, and it can be gigabytes. */
    private static final Cache<Sealed, List<Matrix>> IN_USE =
            CacheBuilder.newBuilder().weakValues().build();

    private final EventLog log;
    private final String id;
    private final DatasetSpec spec;
    private final StopSignal stop;

    private DatasetReader(EventLog log, String id, DatasetSpec spec, StopSignal stop) {
        this.log = log;
        this.id = id;
        this.spec = spec;
        this.stop = stop;
    }

    /** Once {@code stop} is raised, a read that waits for a seal throws {@link CancellationException}. */
    public static Dataset open(EventLog log, String id, StopSignal stop) {
        DatasetRequest request = Datasets.read(log).requests().get(id);
        checkArgument(request != null, "the log has no dataset '%s'", id);
        return new DatasetReader(log, id, Datasets.specOf(request), stop);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public DatasetSpec spec() {
        return spec;
    }

    @Override
    public List<Matrix> read(Split split) {
        SplitSeal seal = awaitSeal(split);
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
            reader.onPartition(Topics.matrices(id), Topics.partitionOfSplit(split.label()), event -> {
                List<Matrix> cells = Matrix.unpack(event.getCells());
                checkArgument(cells.size() == 1, "the record holds %s matrices, not one", cells.size());
                checkArgument(event.getIndex() >= 0 && event.getIndex() < matrices.size(), "the index is out of range");
                matrices.put(event.getIndex(), cells.get(0));
            });
            reader.catchUp();
        }
        checkState(
                seal.getCount() == matrices.size()
                        && Supplied.digestOf(matrices).equals(seal.getDigest()),
                "the %s split of dataset %s does not match its seal; delete its runs, then it with raven delete --dataset",
                split.label(),
                id);
        return Collections.unmodifiableList(matrices);
    }

    private SplitSeal awaitSeal(Split split) {
        Datasets datasets = new Datasets();
        try (LogReader reader = log.viewer()) {
            reader.on(Topics.DATASETS, datasets::apply);
            reader.catchUp();
            while (datasets.seal(id, split).isEmpty()) {
                stop.throwIfRaised();
                reader.poll(Duration.ofMillis(200));
            }
        }
        return datasets.seal(id, split).orElseThrow();
    }
}
