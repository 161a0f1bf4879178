package org.ravenstream.puzzles.matrix;

/**
 * Reads slots without branching, since whether one is occupied cannot be predicted. A slot's <i>code</i> has 16 bits
 * for each channel, which hold its value as a member of a {@link PanelSets} set, and above them flags of emptiness.
 */
final class Slots {
    private static final int CHANNEL_BITS = 16;
    private static final int FLAGS_AT = 3 * CHANNEL_BITS;
    private static final long ALL_EMPTY = 0b111L << FLAGS_AT;
    private static final long ANY_FAULT = ALL_EMPTY | 0x0001_0001_0001L * PanelSets.OUT_OF_RANGE;
    private static final long[] SHAPES = codes(Channel.SHAPE);
    private static final long[] SIZES = codes(Channel.SIZE);
    private static final long[] COLOURS = codes(Channel.COLOUR);

    private Slots() {}

    /** Slots are numbered through the whole matrix. */
    static long code(Matrix matrix, int slot) {
        return SHAPES[matrix.cell(3 * slot) & 0xFF]
                | SIZES[matrix.cell(3 * slot + 1) & 0xFF]
                | COLOURS[matrix.cell(3 * slot + 2) & 0xFF];
    }

    /** 1 if none of the values is empty, and otherwise 0. */
    static int occupied(long code) {
        return oneIfZero(code & ALL_EMPTY);
    }

    /** 1 if the values are all in range or all empty, and otherwise 0. */
    static int wellFormed(long code) {
        return oneIfZero(code & ANY_FAULT) | oneIfZero(code ^ ALL_EMPTY);
    }

    /** A channel's set, from the union of some codes. */
    static int values(long codes, Channel channel) {
        return (int) (codes >>> (CHANNEL_BITS * channel.index())) & 0xFFFF;
    }

    private static int oneIfZero(long notNegative) {
        return (int) ((notNegative - 1) >>> (Long.SIZE - 1));
    }

    private static long[] codes(Channel channel) {
        long[] codes = new long[256];
        for (int value = 0; value < codes.length; value++) {
            long member = channel.allows(value) ? 1L << value : PanelSets.OUT_OF_RANGE;
            codes[value] = member << (CHANNEL_BITS * channel.index());
        }
        codes[Matrix.EMPTY & 0xFF] = 1L << (FLAGS_AT + channel.index());
        return codes;
    }
}
