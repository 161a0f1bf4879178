package org.ravenstream.puzzles.matrix;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** A list of fixed size that keeps cells end to end, so that millions of matrices cost the garbage collector nothing. */
public final class PackedMatrices extends AbstractList<Matrix> implements RandomAccess {
    private static final int PER_BLOCK = 4096;

    private final int size;
    private final byte[][] blocks;

    /** Every cell is 0 at first. */
    public PackedMatrices(int size) {
        this.size = size;
        blocks = new byte[(size + PER_BLOCK - 1) / PER_BLOCK][];
        Arrays.setAll(blocks, block -> new byte[Math.min(PER_BLOCK, size - block * PER_BLOCK) * Matrix.CELLS]);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Matrix get(int index) {
        return Matrix.copiedFrom(blockOf(index), offsetOf(index));
    }

    public void put(int index, Matrix matrix) {
        matrix.copyTo(blockOf(index), offsetOf(index));
    }

    private byte[] blockOf(int index) {
        return blocks[Objects.checkIndex(index, size) / PER_BLOCK];
    }

    private static int offsetOf(int index) {
        return index % PER_BLOCK * Matrix.CELLS;
    }
}
