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

    /** A 64-bit hash of one of a matrix's items. */
    long fingerprint(Matrix matrix, int item) {
        long hash = 0;
        if (this == ARRANGEMENT_FREE_MATRIX || this == ARRANGEMENT_FREE_ROW) {
            for (int panel = item * panels; panel < (item + 1) * panels; panel++) {
                PanelSets sets = PanelSets.of(matrix, panel);
                long packed = (long) sets.slots() << 48 | (long) sets.shapes() << 32 | (long) sets.sizes() << 16;
                hash = Seeds.fold(hash, packed | sets.colours());
            }
            return hash;
        }
        int start = item * panels * Matrix.PANEL_CELLS;
        int stride = channel == null ? 1 : 3;
        long word = 0;
        int filled = 0;
        for (int cell = start + (channel == null ? 0 : channel.index());
                cell < start + panels * Matrix.PANEL_CELLS;
                cell += stride) {
            word = word << 8 | Byte.toUnsignedInt(matrix.cell(cell));
            if (++filled % Long.BYTES == 0) {
                hash = Seeds.fold(hash, word);
                word = 0;
            }
        }
        return Seeds.fold(hash, word);
    }
}
