package org.ravenstream.dashboard.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.ravenstream.puzzles.drawing.MatrixDrawing;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.rules.Verdict;

/**
 * A generated matrix, or a puzzle with one of the model's answers in place.
 *
 * @param index its place among the checkpoint's samples; a puzzle's answers are adjacent
 * @param copy how much of it is in the training split
 */
public record Sample(long step, int index, Matrix matrix, Verdict verdict, Optional<Puzzle> puzzle, Copy copy) {
    /**
     * The test matrix, with its true last panel, and its rule.
     *
     * @param ownRule whether a right answer must follow that rule, and not only make the matrix C3
     */
    public record Puzzle(Matrix truth, Rule rule, boolean ownRule) {}

    /** The highest level of the hierarchy that a matrix reaches, or whether a completion is right. */
    public enum Grade {
        C3,
        C2,
        VALID,
        INVALID,
        RIGHT,
        WRONG
    }

    /** The largest part that is a copy, however its objects are arranged. */
    public enum Copy {
        MATRIX,
        ROW,
        NONE,
        UNKNOWN;

        /** The rows of a copied matrix are copies too. */
        boolean includes(Copy other) {
            return this == other || (this == MATRIX && other == ROW);
        }
    }

    /** A completion is right or wrong whichever rules are asked about. */
    public Grade gradeBy(RuleSet rules) {
        return puzzle.map(own -> (own.ownRule() ? verdict.shared().contains(own.rule()) : verdict.isC3())
                        ? Grade.RIGHT
                        : Grade.WRONG)
                .orElseGet(() -> levelBy(rules));
    }

    /** Its level in the hierarchy if only these rules counted. */
    Grade levelBy(RuleSet rules) {
        Verdict own = new Verdict(
                verdict.first().and(rules),
                verdict.second().and(rules),
                verdict.third().and(rules));
        if (own.isC23()) {
            return own.isC3() ? Grade.C3 : Grade.C2;
        }
        return own.rows().stream().allMatch(RuleSet::isEmpty) ? Grade.INVALID : Grade.VALID;
    }

    public String svg() {
        return MatrixDrawing.labelled(matrix, verdict.rows(), puzzle.map(Puzzle::truth));
    }

    /** A line for each object; for a completion, also for each object of the true answer. */
    public void writeCsv(OutputStream out) throws IOException {
        CSVPrinter printer = new CSVPrinter(new OutputStreamWriter(out, UTF_8), CSVFormat.RFC4180);
        printer.printRecord("source", "row", "panel", "slot", "shape", "size", "colour", "rules");
        for (int panel = 0; panel < Matrix.PANELS; panel++) {
            printPanel(
                    printer,
                    puzzle.isPresent() && panel != Matrix.LAST_PANEL ? "puzzle" : "model",
                    matrix,
                    panel,
                    verdict.rows().get(panel / 3));
        }
        if (puzzle.isPresent()) {
            printPanel(
                    printer,
                    "truth",
                    puzzle.get().truth(),
                    Matrix.LAST_PANEL,
                    RuleSet.of(List.of(puzzle.get().rule())));
        }
        printer.flush();
    }

    private static void printPanel(CSVPrinter printer, String source, Matrix from, int panel, RuleSet rules)
            throws IOException {
        for (int slot = 0; slot < Matrix.SLOTS; slot++) {
            printer.printRecord(
                    source,
                    panel / 3,
                    panel % 3,
                    slot,
                    from.value(panel, slot, Channel.SHAPE),
                    from.value(panel, slot, Channel.SIZE),
                    from.value(panel, slot, Channel.COLOUR),
                    rules.rules().stream().map(Rule::label).collect(joining("; ")));
        }
    }
}
