package org.ravenstream.puzzles.matrix;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A Raven's Progressive Matrix: nine panels, numbered row by row, of nine slots of three values. Immutable.
 *
 * <p>Models emit any numbers, so a matrix need not be well-formed. Cells are bytes in the order panel, slot, channel.
 */
@API(status = API.Status.STABLE)
public final class Matrix {
    public static final int ROWS = 3;
    public static final int PANELS = 9;
    public static final int SLOTS = 9;
    public static final int LAST_PANEL = PANELS - 1;
    public static final int PANEL_CELLS = SLOTS * 3;
    public static final int CELLS = PANELS * PANEL_CELLS;
    public static final byte EMPTY = -1;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] cells;

    private Matrix(byte[] cells) {
        this.cells = cells;
    }

    public static Matrix of(byte[] cells) {
        if (cells.length != CELLS) {
            throw new IllegalArgumentException("a matrix has " + CELLS + " cells, not " + cells.length);
        }
        return new Matrix(cells.clone());
    }

    static Matrix copiedFrom(byte[] source, int offset) {
        return new Matrix(Arrays.copyOfRange(source, offset, offset + CELLS));
    }

    void copyTo(byte[] target, int offset) {
        System.arraycopy(cells, 0, target, offset, CELLS);
    }

    /** Rounds each cell's value half to even, and saturates it at a byte's range. */
    @API(status = API.Status.INTERNAL)
    public static Matrix rounding(IntToDoubleFunction valueOfCell) {
        byte[] cells = new byte[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            double value = valueOfCell.applyAsDouble(cell);
            if (!Double.isFinite(value)) {
                throw new ArithmeticException("a value is " + value);
            }
            cells[cell] = (byte) Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, Math.rint(value)));
        }
        return new Matrix(cells);
    }

    /** The chance baseline: every cell uniform from empty to its channel's largest value. */
    public static Matrix uniform(RandomGenerator random) {
        return rounding(cell -> random.nextInt(EMPTY, Channel.ALL.get(cell % 3).valueCount()));
    }

    public static int cellIndex(int panel, int slot, Channel channel) {
        return panel * PANEL_CELLS + slot * 3 + channel.index();
    }

    /** Joins matrices end to end, as events carry them. */
    public static ByteBuffer pack(List<Matrix> matrices) {
        ByteBuffer packed = ByteBuffer.allocate(matrices.size() * CELLS);
        matrices.forEach(matrix -> packed.put(matrix.cells));
        return packed.flip();
    }

    public static List<Matrix> unpack(ByteBuffer packed) {
        if (packed.remaining() % CELLS != 0) {
            throw new IllegalArgumentException(
                    packed.remaining() + " bytes are not a whole number of " + CELLS + "-cell matrices");
        }
        List<Matrix> matrices = new ArrayList<>(packed.remaining() / CELLS);
        for (int offset = packed.position(); offset < packed.limit(); offset += CELLS) {
            byte[] cells = new byte[CELLS];
            packed.get(offset, cells);
            matrices.add(new Matrix(cells));
        }
        return matrices;
    }

    public byte cell(int index) {
        return cells[index];
    }

    /** Eight cells from an index on, with the first in the lowest byte. */
    @API(status = API.Status.INTERNAL)
    public long word(int index) {
        return (long) WORDS.get(cells, index);
    }

    public byte value(int panel, int slot, Channel channel) {
        return cells[cellIndex(panel, slot, channel)];
    }

    public byte[] toBytes() {
        return cells.clone();
    }

    /** Whether the slot's values are all in range or all empty. */
    public boolean isWellFormed(int panel, int slot) {
        return Slots.wellFormed(Slots.code(this, panel * SLOTS + slot)) == 1;
    }

    public int wellFormedSlots() {
        int count = 0;
        for (int slot = 0; slot < PANELS * SLOTS; slot++) {
            count += Slots.wellFormed(Slots.code(this, slot));
        }
        return count;
    }

    public byte[] lastPanel() {
        return Arrays.copyOfRange(cells, LAST_PANEL * PANEL_CELLS, CELLS);
    }

    public Matrix withLastPanel(byte[] panel) {
        byte[] changed = cells.clone();
        System.arraycopy(panel, 0, changed, LAST_PANEL * PANEL_CELLS, PANEL_CELLS);
        return new Matrix(changed);
    }

    @API(status = API.Status.INTERNAL)
    public Matrix withRowsSwapped(int first, int second) {
        int length = CELLS / ROWS;
        byte[] changed = cells.clone();
        System.arraycopy(cells, first * length, changed, second * length, length);
        System.arraycopy(cells, second * length, changed, first * length, length);
        return new Matrix(changed);
    }

    /** This matrix as a puzzle, with its answer erased. */
    public Matrix withoutLastPanel() {
        byte[] blank = new byte[PANEL_CELLS];
        Arrays.fill(blank, EMPTY);
        return withLastPanel(blank);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matrix matrix && Arrays.equals(cells, matrix.cells);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(cells);
    }

    @Override
    public String toString() {
        return Arrays.toString(cells);
    }
}
