package org.ravenstream.models.choice;

import org.ravenstream.models.layers.BatchNorm;
import org.ravenstream.models.layers.Conv;
import org.ravenstream.models.layers.Mlp;
import org.ravenstream.models.layers.NormedConv;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.layers.Residual;
import org.ravenstream.models.tensor.Pooling;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Reads a picture as 6×6 overlapping patches. A CPU spends its time on the activations of fine layers, and this has
 * none, so it can afford enough pixels to tell small shapes apart.
 */
public final class PatchEncoder implements PictureEncoder {
    private static final int PATCHES = 6;
    /** Along a picture. A patch covers four, and the next starts two further on. */
    private static final int CELLS = 2 * PATCHES;

    private static final int HIDDEN = 128;

    private final int cell;
    private final int inputs;
    private final int width;
    private final int narrow;
    private final NormedConv patches;
    private final NormedConv perPatch;
    private final NormedConv summary;
    private final Mlp head;
    private final Residual merge;
    private final BatchNorm norm;

    public PatchEncoder(Parameters parameters, String name, int side, int inputs, int width, int features) {
        if (side % CELLS != 0) {
            throw new InvalidInputException(
                    "a side of " + side + " does not divide into patches; give a multiple of " + CELLS);
        }
        this.width = width;
        narrow = Math.max(1, width / 4);
        this.inputs = inputs;
        cell = side / CELLS;
        patches = normed(parameters, name + ".patches", inputs * cell * cell, width, 4, 2);
        perPatch = normed(parameters, name + ".patch", width, width, 1, 1);
        summary = normed(parameters, name + ".summary", width, narrow, 1, 1);
        head = Mlp.of(parameters, name + ".head", PATCHES * PATCHES * narrow + 2 * width, HIDDEN, features);
        merge = Residual.of(parameters, name + ".merge", features);
        norm = BatchNorm.of(parameters, name + ".norm", features, BatchNorm.USUAL_EPSILON);
    }

    @Override
    public Tensor apply(Tensor pictures) {
        // A cell's pixels become channels, since a convolution of few channels is slow.
        Tensor cells = pictures.reshape(-1, inputs, CELLS, cell, CELLS, cell) // (N, C, row, y, column, x)
                .permute(0, 2, 4, 1, 3, 5) // (N, row, column, C, y, x)
                .reshape(-1, CELLS, CELLS, inputs * cell * cell) // (N, row, column, C·y·x)
                .permute(0, 3, 1, 2); // (N, C·y·x, row, column)
        // With ink as 1, the padding is as blank as the paper.
        Tensor x = perPatch.apply(patches.apply(cells.oneMinus()).reluInPlace()).reluInPlace(); // (N, C, 6, 6)
        Tensor byPlace = summary.apply(x)
                .reluInPlace()
                .permute(0, 2, 3, 1)
                .reshape(-1, PATCHES * PATCHES * narrow); // (N, patch·narrow)
        // What is learnt of a shape in one place then serves in every other.
        Tensor strongest = Pooling.max(x, PATCHES, PATCHES, 0).reshape(-1, width); // (N, C)
        Tensor mean = Pooling.average(x, PATCHES, 0).reshape(-1, width); // (N, C)
        return norm.apply(merge.apply(head.applyToMany(Tensor.concat(-1, byPlace, strongest, mean))));
    }

    private static NormedConv normed(
            Parameters parameters, String name, int inputs, int outputs, int kernel, int stride) {
        return new NormedConv(
                Conv.beforeNorm(parameters, name + ".conv", inputs, outputs, kernel, stride),
                BatchNorm.of(parameters, name + ".norm", outputs, BatchNorm.USUAL_EPSILON));
    }
}
