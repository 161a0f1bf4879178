package org.ravenstream.puzzles.matrix;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.puzzles.Seeds;

/**
 * A panel with the arrangement of its objects taken out: which slots are occupied, and which values occur.
 *
 * <p>Each set is a bit mask. An object counts when none of its values is empty.
 */
public record PanelSets(int slots, int shapes, int sizes, int colours) {
    /** Set in a channel's mask when some object's value is out of range. */
    public static final int OUT_OF_RANGE = 1 << 15;

    public static PanelSets of(Matrix matrix, int panel) {
        int slots = 0;
        int shapes = 0;
        int sizes = 0;
        int colours = 0;
        for (int slot = 0; slot < Matrix.SLOTS; slot++) {
            int shape = matrix.value(panel, slot, Channel.SHAPE);
            int size = matrix.value(panel, slot, Channel.SIZE);
            int colour = matrix.value(panel, slot, Channel.COLOUR);
            if (shape != Matrix.EMPTY && size != Matrix.EMPTY && colour != Matrix.EMPTY) {
                slots |= 1 << slot;
                shapes |= member(Channel.SHAPE, shape);
                sizes |= member(Channel.SIZE, size);
                colours |= member(Channel.COLOUR, colour);
            }
        }
        return new PanelSets(slots, shapes, sizes, colours);
    }

    private static int member(Channel channel, int value) {
        return channel.allows(value) ? 1 << value : OUT_OF_RANGE;
    }

    /** Builds a matrix from nine panels, arranging each at random. */
    public static Matrix arrange(List<PanelSets> panels, RandomGenerator random) {
        ByteBuffer cells = ByteBuffer.allocate(Matrix.CELLS);
        panels.forEach(panel -> cells.put(panel.arrange(random)));
        return Matrix.of(cells.array());
    }

    public int values(Channel channel) {
        return switch (channel) {
            case SHAPE -> shapes;
            case SIZE -> sizes;
            case COLOUR -> colours;
        };
    }

    public int objectCount() {
        return Integer.bitCount(slots);
    }

    /** A panel's cells: every value is used once, the remaining objects repeat values, and all are shuffled. */
    public byte[] arrange(RandomGenerator random) {
        byte[] cells = new byte[Matrix.PANEL_CELLS];
        Arrays.fill(cells, Matrix.EMPTY);
        int objects = objectCount();
        for (Channel channel : Channel.ALL) {
            int set = values(channel);
            int distinct = Integer.bitCount(set);
            if (distinct == 0 || distinct > objects) {
                throw new IllegalStateException(objects + " objects cannot show " + distinct + " values");
            }
            int[] order = Seeds.permutation(objects, random);
            for (int object = 0; object < objects; object++) {
                int value = nthMember(set, object < distinct ? object : random.nextInt(distinct));
                cells[Matrix.cellIndex(0, nthMember(slots, order[object]), channel)] = (byte) value;
            }
        }
        return cells;
    }

    private static int nthMember(int set, int n) {
        int rest = set;
        for (int i = 0; i < n; i++) {
            rest &= rest - 1;
        }
        return Integer.numberOfTrailingZeros(rest);
    }
}
