package org.ravenstream.models.edm;

import java.util.List;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Pooling;
import org.ravenstream.models.tensor.Tensor;

/** How the UNet moves between sides of 9, 3 and 1. */
enum Resampling {
    /** The paper's code: its padding makes windows straddle panels, and leaves a side of 3n − 2 to be stretched. */
    PADDED(1),
    /** The paper's text: a window is a panel. */
    ALIGNED(0);

    static final int FACTOR = 3;

    private final int padding;

    Resampling(int padding) {
        this.padding = padding;
    }

    Tensor down(Tensor x) {
        return Pooling.average(x, FACTOR, padding);
    }

    int sideAfterUp(int side) {
        return FACTOR * side - 2 * padding;
    }

    Tensor up(Tensor x, int side) {
        Tensor sources =
                x.trace().constant(Array.tabulate(List.of(sideAfterUp(side)), i -> Math.floorDiv(i + padding, FACTOR)));
        return x.select(2, sources).select(3, sources);
    }

    /** Brings an up block's result to its level's side. */
    Tensor stretch(Tensor x, int side) {
        return padding == 0 ? x : Pooling.bilinear(x, side);
    }
}
