package org.ravenstream.puzzles.matrix;

import com.google.common.math.LongMath;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The ways in which an array holds matrices. */
public enum Layout {
    /** Row, panel, slot, channel. */
    NESTED("(N,3,3,9,3)"),
    /** 27·row + 9·panel + slot, channel. */
    SEQUENCE("(N,81,3)"),
    /** Channel, then the 9 × 9 picture of slots. */
    GRID("(N,3,9,9)"),
    /** Panel, slot, channel; three consecutive rows form a matrix. */
    ROWS("(3N,3,9,3)"),
    /** {@link #ROWS}, under a leading axis of the 40 rules. */
    ROWS_BY_RULE("(40,3N,3,9,3)"),
    /** Panel, slot, channel. */
    PANELS("(N,9,9,3)"),
    /** The 9 × 9 picture of slots, then the channel. */
    GRID_LAST("(N,9,9,3)");

    private static final long RULES = 40;

    private final String pattern;

    Layout(String pattern) {
        this.pattern = pattern;
    }

    /** The layouts that an array of this shape could have. (40,3,3,9,3) has two with the same matrices, and (N,9,9,3) two that differ. */
    public static List<Layout> matching(List<Long> shape) {
        long cells = shape.stream().reduce(1L, LongMath::saturatedMultiply);
        return Stream.of(values())
                .filter(layout -> cells % Matrix.CELLS == 0
                        && layout.shape(cells / Matrix.CELLS).equals(shape))
                .toList();
    }

    public List<Long> shape(long matrices) {
        return switch (this) {
            case NESTED -> List.of(matrices, 3L, 3L, 9L, 3L);
            case SEQUENCE -> List.of(matrices, 81L, 3L);
            case GRID -> List.of(matrices, 3L, 9L, 9L);
            case PANELS, GRID_LAST -> List.of(matrices, 9L, 9L, 3L);
            case ROWS -> List.of(3 * matrices, 3L, 9L, 3L);
            case ROWS_BY_RULE -> List.of(RULES, 3 * matrices / RULES, 3L, 9L, 3L);
        };
    }

    /** Where a matrix's cell lies among its 243 elements of a row-major array. */
    public int offsetOf(int cell) {
        if (this != GRID && this != GRID_LAST) {
            return cell;
        }
        int panel = cell / Matrix.PANEL_CELLS;
        int slot = cell % Matrix.PANEL_CELLS / 3;
        int pixel = 9 * (3 * (panel / 3) + slot / 3) + 3 * (panel % 3) + slot % 3;
        return this == GRID ? 81 * (cell % 3) + pixel : 3 * pixel + cell % 3;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public String toString() {
        return label() + " " + pattern;
    }
}
