package org.ravenstream.puzzles.scoring;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

/** A kind of item that can be a copy of a training one. Where in its matrix the item lies does not matter. */
public enum CopyLevel {
    MATRIX(9, null),
    ROW(3, null),
    PANEL(1, null),
    SHAPE_ROW(3, Channel.SHAPE),
    SIZE_ROW(3, Channel.SIZE),
    COLOUR_ROW(3, Channel.COLOUR),
    SHAPE_PANEL(1, Channel.SHAPE),
    SIZE_PANEL(1, Channel.SIZE),
    COLOUR_PANEL(1, Channel.COLOUR),
    /** The same occupied slots and value sets in every panel, however the objects are arranged. */
    ARRANGEMENT_FREE_MATRIX(9, null),
    ARRANGEMENT_FREE_ROW(3, null);

    public static final List<CopyLevel> ALL = List.of(values());

    /** Rows count as copies however their objects are arranged, since a decoder may arrange them anew. */
    public static final CopyLevel COPIED_ROW = ARRANGEMENT_FREE_ROW;

    private static final long EVERY_THIRD_BYTE = 0x00FF_0000_FF00_00FFL;

    private final int panels;
    private final @Nullable Channel channel;

    CopyLevel(int panels, @Nullable Channel channel) {
        this.panels = panels;
        this.channel = channel;
    }

    public int itemsPerMatrix() {
        return Matrix.PANELS / panels;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A 64-bit hash of each item, matrix by matrix. */
    long[] fingerprints(List<Matrix> matrices) {
        int items = itemsPerMatrix();
        boolean arrangementFree = this == ARRANGEMENT_FREE_MATRIX || this == ARRANGEMENT_FREE_ROW;
        long[] fingerprints = new long[Math.multiplyExact(matrices.size(), items)];
        int next = 0;
        for (Matrix matrix : matrices) {
            for (int item = 0; item < items; item++) {
                fingerprints[next++] =
                        arrangementFree ? hashSets(matrix, item * panels) : hashCells(matrix, item * panels);
            }
        }
        return fingerprints;
    }

    private long hashSets(Matrix matrix, int firstPanel) {
        long hash = 0;
        for (int panel = firstPanel; panel < firstPanel + panels; panel++) {
            PanelSets sets = PanelSets.of(matrix, panel);
            long packed = (long) sets.slots() << 48 | (long) sets.shapes() << 32 | (long) sets.sizes() << 16;
            hash = Seeds.fold(hash, packed | sets.colours());
        }
        return hash;
    }

    /** Takes eight cells at a time. The last word overlaps the one before it. */
    private long hashCells(Matrix matrix, int firstPanel) {
        int last = (firstPanel + panels) * Matrix.PANEL_CELLS - Long.BYTES;
        long hash = 0;
        for (int cell = firstPanel * Matrix.PANEL_CELLS; cell < last; cell += Long.BYTES) {
            hash = Seeds.fold(hash, wordAt(matrix, cell));
        }
        return Seeds.fold(hash, wordAt(matrix, last));
    }

    private long wordAt(Matrix matrix, int cell) {
        long word = matrix.word(cell);
        return channel == null
                ? word
                : word & (EVERY_THIRD_BYTE << (Byte.SIZE * Math.floorMod(channel.index() - cell, 3)));
    }
}
