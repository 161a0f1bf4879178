package org.ravenstream.lab.check;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ravenstream.exchange.importing.Part;
import org.ravenstream.puzzles.files.TrainingFile;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.scoring.CopyCounts;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.view.Formats;

/** What some matrices copy from a training set, beside what they share with a control set that no model saw. */
public final class CopyReport implements Section {
    private static final double SIZE_TOLERANCE = 0.1;
    private static final List<CopyLevel> ROWS_BY_ATTRIBUTE =
            List.of(CopyLevel.SHAPE_ROW, CopyLevel.SIZE_ROW, CopyLevel.COLOUR_ROW);
    private static final List<CopyLevel> PANELS_BY_ATTRIBUTE =
            List.of(CopyLevel.SHAPE_PANEL, CopyLevel.SIZE_PANEL, CopyLevel.COLOUR_PANEL);

    private final TrainingFile against;
    private final CopyIndex index;
    private final CopyCounts samples;

    /** The control's own items in the training set. */
    private final Optional<CopyCounts> overlap;

    public CopyReport(TrainingFile against, Optional<List<Matrix>> controlSet) {
        this.against = against;
        index = CopyIndex.inMemory(List.copyOf(against.matrices()));
        Optional<List<Matrix>> control = controlSet.map(List::copyOf);
        samples = new CopyCounts(index, control.map(CopyIndex::inMemory));
        overlap = control.map(matrices -> {
            CopyCounts counts = new CopyCounts(index, Optional.empty());
            Lists.partition(matrices, Part.SHARD_SIZE).forEach(counts::add);
            return counts;
        });
    }

    CopyIndex index() {
        return index;
    }

    void add(List<Matrix> shard) {
        samples.add(shard);
    }

    @Override
    public void putInto(Map<String, Object> json) {
        int matrices = against.matrices().size();
        json.put(
                "against",
                ImmutableSortedMap.of(
                        "matrices", matrices, "heldOut", against.leftOut().ids()));
        json.put("c3Novel", samples.novel().c3());
        putCopies(json, "memorized", samples::inTraining);
        overlap.ifPresent(control -> {
            json.put("control", Map.of("matrices", control.items(CopyLevel.MATRIX)));
            putCopies(json, "inControl", samples::inControl);
            putCopies(json, "controlOverlap", control::inTraining);
        });
    }

    /** Adds the exact counts under a key, and the arrangement-free ones beside it. */
    private static void putCopies(Map<String, Object> json, String key, Function<CopyLevel, Long> copies) {
        json.put(
                key,
                ImmutableSortedMap.of(
                        "matrix", copies.apply(CopyLevel.MATRIX),
                        "row", copies.apply(CopyLevel.ROW),
                        "panel", copies.apply(CopyLevel.PANEL),
                        "rowByAttribute", ROWS_BY_ATTRIBUTE.stream().map(copies).toList(),
                        "panelByAttribute",
                                PANELS_BY_ATTRIBUTE.stream().map(copies).toList()));
        json.put(
                key + "ArrangementFree",
                ImmutableSortedMap.of(
                        "matrix", copies.apply(CopyLevel.ARRANGEMENT_FREE_MATRIX),
                        "row", copies.apply(CopyLevel.ARRANGEMENT_FREE_ROW)));
    }

    @Override
    public void putShares(Map<String, Double> shares) {
        shares.put("c3-novel", samples.novel().c3() / (double) samples.items(CopyLevel.MATRIX));
        CopyLevel.ALL.forEach(level ->
                shares.put("copies-" + level.label(), samples.inTraining(level) / (double) samples.items(level)));
    }

    @Override
    public void print(Page page) {
        page.table(List.of(Section.row("novel C3", samples.novel().c3(), samples.items(CopyLevel.MATRIX))));
        page.result("");
        page.result("Copies from the " + against.matrices().size() + " matrices of " + against.path()
                + (against.leftOut().isEmpty() ? "" : ", without its held-out rules " + against.leftOut()) + ":");
        List<List<String>> rows = new ArrayList<>();
        overlap.ifPresent(unused -> rows.add(List.of("", "in training", "", "in the control", "control in training")));
        for (CopyLevel level : CopyLevel.ALL) {
            List<String> row =
                    new ArrayList<>(Section.row(level.label(), samples.inTraining(level), samples.items(level)));
            overlap.ifPresent(control -> {
                row.add(Formats.share((double) samples.inControl(level) / samples.items(level)));
                row.add(Formats.share((double) control.inTraining(level) / control.items(level)));
            });
            rows.add(row);
        }
        page.table(rows);
        overlap.ifPresent(control -> page.result(describeControl(control.items(CopyLevel.MATRIX))));
    }

    private String describeControl(long matrices) {
        boolean isAsLarge = Math.abs((double) matrices / against.matrices().size() - 1) < SIZE_TOLERANCE;
        return "The control is " + matrices + " matrices that the model never saw. "
                + (isAsLarge
                        ? "Only what exceeds it is memorized."
                        : "Overlap grows with size, so only one as large as the training set can be compared.");
    }
}
