package org.ravenstream.puzzles.matrix;

import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.ravenstream.puzzles.Seeds;

/**
 * A panel with the arrangement of its objects taken out: which slots are occupied, and which values occur.
 *
 * <p>Each set is a bit mask. An object counts when none of its values is empty.
 */
@API(status = API.Status.STABLE)
public record PanelSets(int slots, int shapes, int sizes, int colours) {
    /** Set in a channel's mask when some object's value is out of range. */
    public static final int OUT_OF_RANGE = 1 << 15;

    private static final byte[][] MEMBERS = IntStream.range(0, 1 << Channel.COLOUR.valueCount())
            .mapToObj(PanelSets::members)
            .toArray(byte[][]::new);

    public static PanelSets of(Matrix matrix, int panel) {
        int slots = 0;
        long codes = 0;
        for (int slot = 0; slot < Matrix.SLOTS; slot++) {
            long code = Slots.code(matrix, panel * Matrix.SLOTS + slot);
            int occupied = Slots.occupied(code);
            slots |= occupied << slot;
            codes |= code * occupied;
        }
        return new PanelSets(
                slots,
                Slots.values(codes, Channel.SHAPE),
                Slots.values(codes, Channel.SIZE),
                Slots.values(codes, Channel.COLOUR));
    }

    /** Builds a matrix from nine panels, arranging each at random. */
    public static Matrix arrange(List<PanelSets> panels, RandomGenerator random) {
        byte[] cells = new byte[Matrix.CELLS];
        Arrays.fill(cells, Matrix.EMPTY);
        for (int panel = 0; panel < Matrix.PANELS; panel++) {
            panels.get(panel).arrange(cells, panel, random);
        }
        return Matrix.of(cells);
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

    /** Every value is used once, the remaining objects repeat values, and all are shuffled. */
    private void arrange(byte[] cells, int panel, RandomGenerator random) {
        int objects = objectCount();
        byte[] places = MEMBERS[slots];
        for (Channel channel : Channel.ALL) {
            byte[] shown = MEMBERS[values(channel)];
            if (shown.length == 0 || shown.length > objects) {
                throw new IllegalStateException(objects + " objects cannot show " + shown.length + " values");
            }
            int[] order = Seeds.permutation(objects, random);
            for (int object = 0; object < objects; object++) {
                cells[Matrix.cellIndex(panel, places[order[object]], channel)] =
                        shown[object < shown.length ? object : random.nextInt(shown.length)];
            }
        }
    }

    private static byte[] members(int set) {
        return Bytes.toArray(BitSet.valueOf(new long[] {set}).stream().boxed().toList());
    }
}
