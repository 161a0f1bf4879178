package org.ravenstream.models.masked;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.matrix.Matrix;

/** The tokens of three panels in reading order, of which some may be hidden. Immutable. */
final class Row {
    static final int PANELS = 3;
    static final int HIDDEN = -2;

    private final int[] tokens;

    Row(int[] tokens) {
        this.tokens = tokens;
    }

    static Row blank(int length) {
        int[] tokens = new int[length];
        Arrays.fill(tokens, HIDDEN);
        return new Row(tokens);
    }

    /** The rows of a whole matrix's tokens. */
    static List<Row> split(int[] tokens) {
        int length = tokens.length / Matrix.ROWS;
        return IntStream.range(0, Matrix.ROWS)
                .mapToObj(row -> new Row(Arrays.copyOfRange(tokens, row * length, (row + 1) * length)))
                .toList();
    }

    static int[] join(List<Row> rows) {
        return Ints.concat(rows.stream().map(row -> row.tokens).toArray(int[][]::new));
    }

    int length() {
        return tokens.length;
    }

    int get(int place) {
        return tokens[place];
    }

    boolean hides(int place) {
        return tokens[place] == HIDDEN;
    }

    int hiddenCount() {
        int count = 0;
        for (int token : tokens) {
            count += token == HIDDEN ? 1 : 0;
        }
        return count;
    }

    Row with(int place, int token) {
        int[] changed = tokens.clone();
        changed[place] = token;
        return new Row(changed);
    }

    /** Hides some tokens of consecutive rows, whose places run on from one row to the next. */
    static List<Row> hide(List<Row> rows, int[] places) {
        List<Row> copies = rows.stream().map(row -> new Row(row.tokens.clone())).toList();
        int length = rows.get(0).length();
        for (int place : places) {
            copies.get(place / length).tokens[place % length] = HIDDEN;
        }
        return copies;
    }
}
