package org.ravenstream.models.masked;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/** A panel as four tokens: the sets of its occupied slots, shapes, sizes and colours, each as a bit mask. */
final class SetTokeniser implements Tokeniser {
    @Override
    public int tokensPerRow() {
        return Row.PANELS * STRANDS;
    }

    /** A set that no panel of objects has, because it is empty or out of range, stays hidden. */
    @Override
    public List<Row> rows(Matrix matrix) {
        List<Row> rows = new ArrayList<>();
        for (int row = 0; row < Matrix.ROWS; row++) {
            int[] tokens = new int[tokensPerRow()];
            for (int panel = 0; panel < Row.PANELS; panel++) {
                PanelSets sets = PanelSets.of(matrix, row * Row.PANELS + panel);
                int[] own = {sets.slots(), sets.shapes(), sets.sizes(), sets.colours()};
                for (int strand = 0; strand < STRANDS; strand++) {
                    boolean usable = own[strand] > 0 && own[strand] <= Strands.everything(strand);
                    tokens[panel * STRANDS + strand] = usable ? own[strand] : Row.HIDDEN;
                }
            }
            rows.add(new Row(tokens));
        }
        return rows;
    }

    @Override
    public Matrix matrix(List<Row> rows, RandomGenerator random) {
        List<PanelSets> panels = new ArrayList<>();
        for (Row row : rows) {
            for (int at = 0; at < row.length(); at += STRANDS) {
                panels.add(new PanelSets(row.get(at), row.get(at + 1), row.get(at + 2), row.get(at + 3)));
            }
        }
        return PanelSets.arrange(panels, random);
    }

    @Override
    public List<Facts> describe(Row row) {
        return IntStream.range(0, STRANDS)
                .mapToObj(strand -> Strands.describe(
                        strand, new int[] {shown(row, 0, strand), shown(row, 1, strand), shown(row, 2, strand)}))
                .toList();
    }

    @Override
    public int termsPerStrand() {
        return Row.PANELS * SetQuestion.TERMS;
    }

    @Override
    public Questioner questioner(Row seen) {
        return (now, place) -> ask(seen, now, place);
    }

    private Question ask(Row seen, Row now, int place) {
        int panel = place / STRANDS;
        int strand = place % STRANDS;
        int[] others = {shown(seen, panel == 0 ? 1 : 0, strand), shown(seen, panel == 2 ? 1 : 2, strand)};
        // A panel cannot show more values than it has objects.
        int fewest = 1;
        int most = Matrix.SLOTS;
        if (strand == SLOT_STRAND) {
            for (int other = SLOT_STRAND + 1; other < STRANDS; other++) {
                fewest = Math.max(fewest, Integer.bitCount(shown(now, panel, other)));
            }
        } else if (!now.hides(panel * STRANDS + SLOT_STRAND)) {
            most = Integer.bitCount(shown(now, panel, SLOT_STRAND));
        }
        int firstTerm = strand * termsPerStrand() + panel * SetQuestion.TERMS;
        return new SetQuestion(Strands.everything(strand), others, fewest, most, firstTerm);
    }

    /** The empty set, if it is hidden. */
    private static int shown(Row row, int panel, int strand) {
        return Math.max(0, row.get(panel * STRANDS + strand));
    }
}
