package org.ravenstream.lab.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ravenstream.puzzles.files.TrainingFile;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Verdict;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.view.Formats;

/** What some matrices copy from a training set, beside what they share with a control set that no model saw. */
public final class CopyReport implements Section {
    private static final double SIZE_TOLERANCE = 0.1;

    /** The samples' items in the control, and the control's own in the training set. */
    private record Control(int matrices, CopyCounts ofSamples, CopyCounts overlap) {}

    private final TrainingFile against;
    private final CopyIndex index;
    private final CopyCounts memorized;
    private final Optional<Control> control;
    private long novelC3;

    public CopyReport(TrainingFile against, Optional<List<Matrix>> controlSet) {
        this.against = against;
        index = CopyIndex.inMemory(List.copyOf(against.matrices()));
        memorized = new CopyCounts(index);
        control = controlSet.map(List::copyOf).map(matrices -> {
            CopyCounts overlap = new CopyCounts(index);
            matrices.forEach(overlap::add);
            return new Control(matrices.size(), new CopyCounts(CopyIndex.inMemory(matrices)), overlap);
        });
    }

    public CopyIndex index() {
        return index;
    }

    public void add(Matrix matrix, Verdict verdict) {
        novelC3 += verdict.isC3() && index.copies(BuiltIn.COPIED_ROW, matrix) == 0 ? 1 : 0;
        memorized.add(matrix);
        control.ifPresent(own -> own.ofSamples().add(matrix));
    }

    @Override
    public void putInto(Map<String, Object> json) {
        json.put(
                "against",
                new TreeMap<>(Map.of(
                        "matrices",
                        against.matrices().size(),
                        "heldOut",
                        against.leftOut().ids())));
        json.put("c3Novel", novelC3);
        memorized.putInto(json, "memorized");
        control.ifPresent(own -> {
            json.put("control", Map.of("matrices", own.matrices()));
            own.ofSamples().putInto(json, "inControl");
            own.overlap().putInto(json, "controlOverlap");
        });
    }

    @Override
    public void print(Page page) {
        page.table(List.of(Section.row("novel C3", novelC3, memorized.items(CopyLevel.MATRIX))));
        page.result("");
        page.result("Copies from the " + against.matrices().size() + " matrices of " + against.path()
                + (against.leftOut().isEmpty() ? "" : ", without its held-out rules " + against.leftOut()) + ":");
        List<List<String>> rows = new ArrayList<>();
        control.ifPresent(unused -> rows.add(List.of("", "in training", "", "in the control", "control in training")));
        for (CopyLevel level : CopyLevel.ALL) {
            List<String> row = new ArrayList<>(Section.row(level.label(), memorized.of(level), memorized.items(level)));
            control.stream()
                    .flatMap(own -> Stream.of(own.ofSamples(), own.overlap()))
                    .forEach(counts -> row.add(Formats.share((double) counts.of(level) / counts.items(level))));
            rows.add(row);
        }
        page.table(rows);
        control.ifPresent(own -> page.result("The control is " + own.matrices()
                + " matrices that the model never saw. "
                + (Math.abs((double) own.matrices() / against.matrices().size() - 1) < SIZE_TOLERANCE
                        ? "Only what exceeds it is memorized."
                        : "Overlap grows with size, so only one as large as the training set can be compared.")));
    }
}
