package org.ravenstream.puzzles.scoring;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.puzzles.matrix.Matrix;

/** Running counts of items that are in a training set, and in a control. The command line and the evaluators share them. */
public final class CopyCounts {
    private final CopyIndex training;
    private final Optional<CopyIndex> control;
    private final Map<CopyLevel, Long> inTraining = new EnumMap<>(CopyLevel.class);
    private final Map<CopyLevel, Long> inControl = new EnumMap<>(CopyLevel.class);
    private final ConsistencyCounts novel = new ConsistencyCounts();
    private long matrices;

    public CopyCounts(CopyIndex training, Optional<CopyIndex> control) {
        this.training = training;
        this.control = control;
    }

    /** Counts a shard, and returns which of its items are in the training set, numbered through all of its matrices. */
    public Map<CopyLevel, BitSet> add(List<Matrix> shard) {
        Map<CopyLevel, BitSet> copied = new EnumMap<>(CopyLevel.class);
        for (CopyLevel level : CopyLevel.ALL) {
            long[] items = level.fingerprints(shard);
            copied.put(level, count(training.find(level, items), level, inTraining));
            control.ifPresent(index -> count(index.find(level, items), level, inControl));
        }
        BitSet rows = requireNonNull(copied.get(CopyLevel.COPIED_ROW));
        for (int i = 0; i < shard.size(); i++) {
            if (rows.get(Matrix.ROWS * i, Matrix.ROWS * (i + 1)).isEmpty()) {
                novel.add(shard.get(i));
            }
        }
        matrices += shard.size();
        return copied;
    }

    private static BitSet count(BitSet found, CopyLevel level, Map<CopyLevel, Long> counts) {
        counts.merge(level, (long) found.cardinality(), Long::sum);
        return found;
    }

    public long items(CopyLevel level) {
        return matrices * level.itemsPerMatrix();
    }

    public long inTraining(CopyLevel level) {
        return inTraining.getOrDefault(level, 0L);
    }

    public long inControl(CopyLevel level) {
        return inControl.getOrDefault(level, 0L);
    }

    /** The consistency of the matrices that have no copied row. */
    public ConsistencyCounts novel() {
        return novel;
    }
}
