package org.ravenstream.puzzles.pictures;

import java.util.Arrays;

/** Resizes square grey pictures, so that each new pixel is the mean of the area that it covers. */
public record AreaAverage(int from, int to) {
    public byte[] of(byte[] picture) {
        byte[] resized = new byte[to * to];
        int[] band = new int[from];
        // Lengths count in units of which an old pixel has `to`, and a new one `from`, so all sums are exact.
        for (int y = 0; y < to; y++) {
            Arrays.fill(band, 0);
            for (int row = y * from / to; row * to < (y + 1) * from; row++) {
                int weight = overlap(row, y);
                for (int column = 0; column < from; column++) {
                    band[column] += weight * Byte.toUnsignedInt(picture[row * from + column]);
                }
            }
            for (int x = 0; x < to; x++) {
                int sum = from * from / 2;
                for (int column = x * from / to; column * to < (x + 1) * from; column++) {
                    sum += overlap(column, x) * band[column];
                }
                resized[y * to + x] = (byte) (sum / (from * from));
            }
        }
        return resized;
    }

    private int overlap(int oldPixel, int newPixel) {
        return Math.min((oldPixel + 1) * to, (newPixel + 1) * from) - Math.max(oldPixel * to, newPixel * from);
    }
}
