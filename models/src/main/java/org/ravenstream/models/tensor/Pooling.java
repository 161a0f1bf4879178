package org.ravenstream.models.tensor;

import java.util.List;

/** Shrinks and enlarges (picture, channel, height, width), alike in height and width. */
public final class Pooling {
    private Pooling() {}

    public static Tensor max(Tensor x, int window, int stride, int padding) {
        return x.trace().call("max_pool2d", x, both(window), both(stride), both(padding));
    }

    /** The mean of windows that do not overlap. */
    public static Tensor average(Tensor x, int window, int padding) {
        return x.trace().call("avg_pool2d", x, both(window), both(window), both(padding));
    }

    public static Tensor nearest(Tensor x, int side) {
        return x.trace().call("upsample_nearest2d", x, both(side));
    }

    public static Tensor bilinear(Tensor x, int side) {
        return x.trace().call("upsample_bilinear2d", x, both(side), false, Keyword.NONE, Keyword.NONE);
    }

    private static List<Integer> both(int length) {
        return List.of(length, length);
    }
}
