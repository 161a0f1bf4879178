package org.ravenstream.models.masked;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.puzzles.matrix.Matrix;

/** A panel as four tokens: the sets of its occupied slots, shapes, sizes and colours, each as a bit mask. */
final class SetTokeniser implements Tokeniser {
    @Override
    public int tokensPerRow() {
        return Row.PANELS * STRANDS;
    }

    /** A set that no panel of objects has, because it is empty or out of range, stays hidden. */
    @Override
    public List<Row> rows(Matrix matrix) {
        int[] tokens = Attributes.setsOf(matrix);
        for (int at = 0; at < tokens.length; at++) {
            boolean usable = tokens[at] > 0 && tokens[at] <= Attributes.everything(at % STRANDS);
            tokens[at] = usable ? tokens[at] : Row.HIDDEN;
        }
        return Row.split(tokens);
    }

    @Override
    public Matrix matrix(List<Row> rows, RandomGenerator random) {
        return Attributes.arrange(Row.join(rows), random);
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
        return new SetQuestion(Attributes.everything(strand), others, fewest, most, firstTerm);
    }

    /** The empty set, if it is hidden. */
    private static int shown(Row row, int panel, int strand) {
        return Math.max(0, row.get(panel * STRANDS + strand));
    }
}
