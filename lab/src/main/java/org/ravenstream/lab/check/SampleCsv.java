package org.ravenstream.lab.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CaseFormat;
import com.google.common.base.Joiner;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.rules.Verdict;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;

/** A line for each matrix: its rows' rules, its verdict, and what it copies. */
final class SampleCsv {
    private static final List<CopyLevel> FLAGGED =
            List.of(CopyLevel.MATRIX, CopyLevel.ROW, CopyLevel.ARRANGEMENT_FREE_MATRIX, CopyLevel.ARRANGEMENT_FREE_ROW);

    private final CSVPrinter printer;
    private final Optional<CopyIndex> training;

    /** Answers have a column for their puzzle's rule. */
    SampleCsv(OutputStream out, Optional<CopyIndex> training, boolean areAnswers) throws IOException {
        printer = new CSVPrinter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)), CSVFormat.RFC4180);
        this.training = training;
        List<String> header = new ArrayList<>(List.of("index", "row1Rules", "row2Rules", "row3Rules", "c3", "c3Rules"));
        if (areAnswers) {
            header.add("puzzleRule");
        }
        if (training.isPresent()) {
            for (CopyLevel level : FLAGGED) {
                String name = "copied" + CaseFormat.LOWER_HYPHEN.to(CaseFormat.UPPER_CAMEL, level.label());
                IntStream.rangeClosed(1, level.itemsPerMatrix())
                        .forEach(item -> header.add(level.itemsPerMatrix() == 1 ? name : name + item));
            }
            header.add("copiedPanels");
        }
        printer.printRecord(header);
    }

    void add(int index, Matrix matrix, Verdict verdict, Optional<Rule> ofPuzzle) throws IOException {
        List<Object> fields = new ArrayList<>(List.of(index));
        verdict.rows().forEach(rules -> fields.add(spaced(rules)));
        fields.addAll(List.of(verdict.isC3(), spaced(verdict.shared())));
        ofPuzzle.ifPresent(rule -> fields.add(rule.id()));
        training.ifPresent(known -> {
            for (CopyLevel level : FLAGGED) {
                BitSet copied = known.copiedItems(level, List.of(matrix));
                IntStream.range(0, level.itemsPerMatrix()).forEach(item -> fields.add(copied.get(item)));
            }
            fields.add(known.copiedItems(CopyLevel.PANEL, List.of(matrix)).cardinality());
        });
        printer.printRecord(fields);
    }

    void flush() throws IOException {
        printer.flush();
    }

    private static String spaced(RuleSet rules) {
        return Joiner.on(' ').join(rules.ids());
    }
}
