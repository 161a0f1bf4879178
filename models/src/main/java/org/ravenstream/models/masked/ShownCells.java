package org.ravenstream.models.masked;

import java.util.List;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;

/** Counts of the cells that one panel shows so far. Sets are bit masks. */
final class ShownCells {
    private final int[] members = new int[Tokeniser.STRANDS];
    private final int[] hiddenSlots = new int[Tokeniser.STRANDS];
    private final byte[] occurrences = new byte[Tokeniser.STRANDS * Attributes.MEMBERS];
    private int empty;

    private ShownCells(Row row, int panel) {
        int filled = 0;
        for (int slot = 0; slot < Matrix.SLOTS; slot++) {
            for (int strand = 1; strand < Tokeniser.STRANDS; strand++) {
                int token = row.get(Matrix.cellIndex(panel, slot, Channel.ALL.get(strand - 1)));
                if (token == Row.HIDDEN) {
                    hiddenSlots[strand] |= 1 << slot;
                } else if (token == Matrix.EMPTY) {
                    empty |= 1 << slot;
                } else {
                    filled |= 1 << slot;
                    members[strand] |= 1 << token;
                    occurrences[strand * Attributes.MEMBERS + token]++;
                }
            }
        }
        members[Tokeniser.SLOT_STRAND] = filled & ~empty;
        hiddenSlots[Tokeniser.SLOT_STRAND] = notEmpty() & ~filled;
    }

    static List<ShownCells> ofPanels(Row row) {
        return List.of(new ShownCells(row, 0), new ShownCells(row, 1), new ShownCells(row, 2));
    }

    /** The slots that show a value and no empty cell, or the values that a channel shows. */
    int members(int strand) {
        return members[strand];
    }

    /** The members that it may have once every cell is shown. */
    int possibleMembers(int strand) {
        if (open(strand) == 0) {
            return members[strand];
        }
        return strand == Tokeniser.SLOT_STRAND ? notEmpty() : Attributes.everything(strand);
    }

    int occurrences(int strand, int value) {
        return occurrences[strand * Attributes.MEMBERS + value];
    }

    /** The slots that show no empty cell. */
    private int notEmpty() {
        return Attributes.everything(Tokeniser.SLOT_STRAND) & ~empty;
    }

    /** 0 for a slot that shows nothing, 1 for one that is filled, and 2 for one that shows an empty cell. */
    int state(int slot) {
        return (members[Tokeniser.SLOT_STRAND] >> slot & 1) + 2 * (empty >> slot & 1);
    }

    /** How many slots that are not empty still hide this strand. */
    int open(int strand) {
        return Integer.bitCount(notEmpty() & hiddenSlots[strand]);
    }

    /** How many slots that are not empty show it. */
    int shown(int strand) {
        return Integer.bitCount(notEmpty() & ~hiddenSlots[strand]);
    }
}
