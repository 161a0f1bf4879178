package org.ravenstream.models.masked;

import com.google.common.base.Ascii;
import java.util.random.RandomGenerator;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/** An order of revealing. Blocks of tokens come in reading order, and a block's tokens at random. */
enum Revealing {
    /** The matrix is one block: plain masked diffusion. */
    RANDOM,
    ROWS,
    PANELS,
    /** Each token is a block: autoregression. */
    READING;

    /** Each call makes a setting of its own, so that a preset's value for training does not reach a recipe. */
    static Setting<Revealing> setting(Revealing fallback) {
        return Setting.choice("order", Revealing.class).withDefault(Ascii.toLowerCase(fallback.name()));
    }

    int blockSize(int tokensPerRow) {
        return switch (this) {
            case RANDOM -> Matrix.ROWS * tokensPerRow;
            case ROWS -> tokensPerRow;
            case PANELS -> tokensPerRow / Row.PANELS;
            case READING -> 1;
        };
    }

    /** The places of so many rows' tokens, in the order of revealing. */
    int[] draw(int rows, int tokensPerRow, RandomGenerator random) {
        int size = blockSize(tokensPerRow);
        int[] places = new int[rows * tokensPerRow];
        for (int start = 0; start < places.length; start += size) {
            int[] within = Seeds.permutation(size, random);
            for (int i = 0; i < size; i++) {
                places[start + i] = start + within[i];
            }
        }
        return places;
    }
}
