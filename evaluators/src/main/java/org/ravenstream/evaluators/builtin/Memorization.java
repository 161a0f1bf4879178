package org.ravenstream.evaluators.builtin;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.Baselines;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;
import org.ravenstream.puzzles.scoring.CopyCounts;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.shards.ShardContent;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Copies;

/**
 * How much of what a model generates is in its training split, beside how much is in a control split that it never
 * saw. Only the excess over the control is memorized. It also publishes which matrices and rows are copies, and
 * what copying could score: C3 without it, and the baselines of valid rows and of completion.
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
    public int version() {
        return 2;
    }

    @Override
    public void prepare(Dataset dataset) throws IOException {
        indexes.put(dataset.id(), new DatasetIndex(dataset, indexDirectory.resolve(dataset.id())));
    }

    @Override
    public void forget(String dataset) throws IOException {
        indexes.remove(dataset);
        FileUtils.deleteDirectory(indexDirectory.resolve(dataset).toFile());
    }

    @Override
    public void score(Shard shard, Tally tally) {
        if (shard.task() == Task.GENERATE) {
            scoreSamples(shard, tally);
        } else {
            scoreCopyingAnswers(shard, tally);
        }
    }

    private static void scoreCopyingAnswers(Shard shard, Tally tally) {
        ShardContent answers = shard.content();
        Scores scores = new Scores(new ShardContent(
                Lists.transform(answers.matrices(), Baselines::copying),
                answers.puzzleRules(),
                answers.particles(),
                answers.ownRule()));
        MatrixSpec dataset = shard.dataset().spec();
        tally.add(BuiltIn.byCopying(BuiltIn.COMPLETION), scores.completion(RuleSet.ALL));
        tally.add(BuiltIn.byCopying(BuiltIn.onTrainedRules(BuiltIn.COMPLETION)), scores.completion(dataset.trained()));
        tally.add(BuiltIn.byCopying(BuiltIn.onHeldOutRules(BuiltIn.COMPLETION)), scores.completion(dataset.heldOut()));
    }

    private void scoreSamples(Shard shard, Tally tally) {
        DatasetIndex index = indexOf(shard);
        List<Matrix> matrices = shard.matrices();
        int size = matrices.size();
        CopyCounts counts = new CopyCounts(index.train(), Optional.of(index.control()));
        Map<CopyLevel, BitSet> copied = counts.add(matrices);
        for (CopyLevel level : CopyLevel.ALL) {
            long items = counts.items(level);
            tally.add(BuiltIn.copies(level, Split.TRAIN), new Share(counts.inTraining(level), items, size));
            tally.add(BuiltIn.copies(level, Split.CONTROL), new Share(counts.inControl(level), items, size));
        }
        // A sample with a copied row counts among all samples, and never as C3.
        tally.add(BuiltIn.C3_NOVEL, Share.of(counts.novel().c3(), size));
        for (Rule rule : Rule.ALL) {
            tally.add(
                    BuiltIn.C3_NOVEL.with(BuiltIn.RULE, rule.id()),
                    Share.of(counts.novel().c3Of(rule), size));
        }
        ConsistencyCounts shuffled = new ConsistencyCounts();
        Baselines.shuffled(matrices).forEach(shuffled::add);
        tally.add(BuiltIn.VALID_SHUFFLED, new Share(shuffled.validRows(), shuffled.rows(), size));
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
