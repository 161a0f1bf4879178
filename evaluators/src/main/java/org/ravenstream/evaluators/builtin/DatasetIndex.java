package org.ravenstream.evaluators.builtin;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;

/** The copy indexes of a dataset's training and control splits, and how much the control itself overlaps the first. */
final class DatasetIndex {
    private static final int LEVELS = CopyLevel.ALL.size();

    private final MatrixSpec spec;
    private final CopyIndex train;
    private final CopyIndex control;
    /** For each level and then each rule, how many control items are in the training split. */
    private final LongBuffer overlap;

    /** Opens the index in a folder, building it first if it is not whole. */
    DatasetIndex(Dataset dataset, Path folder) throws IOException {
        spec = dataset.spec();
        Path trainFile = folder.resolve("train.table");
        Path controlFile = folder.resolve("control.table");
        Path overlapFile = folder.resolve("overlap.counts");
        Files.createDirectories(folder);
        if (!Files.exists(trainFile)) {
            CopyIndex.write(dataset.read(Split.TRAIN), trainFile);
        }
        train = CopyIndex.map(trainFile);
        if (!Files.exists(controlFile) || !Files.exists(overlapFile)) {
            List<Matrix> matrices = dataset.read(Split.CONTROL);
            CopyIndex.write(matrices, controlFile);
            byte[] counts = countOverlap(matrices, train, spec);
            AtomicFile.write(overlapFile, out -> out.write(counts));
        }
        control = CopyIndex.map(controlFile);
        overlap = ByteBuffer.wrap(Files.readAllBytes(overlapFile)).asLongBuffer();
    }

    private static byte[] countOverlap(List<Matrix> control, CopyIndex train, MatrixSpec spec) {
        long[] counts = new long[LEVELS * Rule.COUNT];
        for (int level = 0; level < LEVELS; level++) {
            int first = level * Rule.COUNT;
            int items = CopyLevel.ALL.get(level).itemsPerMatrix();
            train.copiedItems(CopyLevel.ALL.get(level), control).stream()
                    .forEach(item -> counts[
                            first + spec.ruleAt(Split.CONTROL, item / items).id()]++);
        }
        ByteBuffer bytes = ByteBuffer.allocate(counts.length * Long.BYTES);
        bytes.asLongBuffer().put(counts);
        return bytes.array();
    }

    CopyIndex train() {
        return train;
    }

    CopyIndex control() {
        return control;
    }

    /** The share of the control's items, on some trained rules, that are in the training split. */
    Share overlap(CopyLevel level, RuleSet rules) {
        int first = CopyLevel.ALL.indexOf(level) * Rule.COUNT;
        long copies = rules.ids().stream()
                .mapToLong(rule -> overlap.get(first + rule))
                .sum();
        long matrices = (long) rules.size() * spec.perRule();
        return new Share(copies, matrices * level.itemsPerMatrix(), matrices);
    }
}
