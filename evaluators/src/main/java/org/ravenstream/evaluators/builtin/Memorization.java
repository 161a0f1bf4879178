package org.ravenstream.evaluators.builtin;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.eventlog.metrics.BuiltIn;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Copies;

/**
 * How much of what a model generates is in its training split, beside how much is in a control split that it never
 * saw. Only the excess over the control is memorized. It also publishes which matrices and rows are copies.
 */
public final class Memorization implements Evaluator {

    private final Path indexDirectory;
    private final Map<String, DatasetIndex> indexes = new ConcurrentHashMap<>();

    /** The directory is a cache, which is rebuilt from the log if it is deleted. */
    public Memorization(Path indexDirectory) {
        this.indexDirectory = indexDirectory;
    }

    @Override
    public String name() {
        return BuiltIn.MEMORIZATION;
    }

    @Override
    public void prepare(Dataset dataset) throws IOException {
        indexes.put(dataset.id(), new DatasetIndex(dataset, indexDirectory.resolve(dataset.id())));
    }

    @Override
    public void score(Shard shard, Tally tally) {
        if (shard.task() != Task.GENERATE) {
            return;
        }
        DatasetIndex index = indexOf(shard);
        List<Matrix> matrices = shard.matrices();
        Map<CopyLevel, BitSet> copied = new EnumMap<>(CopyLevel.class);
        for (CopyLevel level : CopyLevel.ALL) {
            CopyIndex.Fingerprints items = new CopyIndex.Fingerprints(level, matrices);
            BitSet inTrain = index.train().copiedItems(items);
            BitSet inControl = index.control().copiedItems(items);
            long total = (long) matrices.size() * level.itemsPerMatrix();
            tally.add(BuiltIn.copies(level, Split.TRAIN), new Share(inTrain.cardinality(), total, matrices.size()));
            tally.add(BuiltIn.copies(level, Split.CONTROL), new Share(inControl.cardinality(), total, matrices.size()));
            copied.put(level, inTrain);
        }
        tally.publish(Topics.COPIES.message(new Copies(
                shard.header(),
                listOf(copied, CopyLevel.MATRIX),
                listOf(copied, CopyLevel.ROW),
                listOf(copied, CopyLevel.ARRANGEMENT_FREE_MATRIX),
                listOf(copied, CopyLevel.ARRANGEMENT_FREE_ROW))));
    }

    @Override
    public void summarise(Shard latest, Summary summary) {
        if (latest.task() != Task.GENERATE) {
            return;
        }
        DatasetIndex index = indexOf(latest);
        RuleSet trained = latest.dataset().spec().trained();
        for (CopyLevel level : CopyLevel.ALL) {
            summary.addBaseline(BuiltIn.overlap(level), index.overlap(level, trained));
        }
        for (Rule rule : trained.rules()) {
            summary.addBaseline(
                    BuiltIn.overlap(CopyLevel.PANEL).with(BuiltIn.RULE, rule.id()),
                    index.overlap(CopyLevel.PANEL, RuleSet.of(List.of(rule))));
        }
    }

    private DatasetIndex indexOf(Shard shard) {
        return requireNonNull(indexes.get(shard.dataset().id()));
    }

    private static List<Integer> listOf(Map<CopyLevel, BitSet> copied, CopyLevel level) {
        return requireNonNull(copied.get(level)).stream().boxed().toList();
    }
}
