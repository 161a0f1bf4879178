package org.ravenstream.models.tensor;

import java.util.List;

/** Dropout at 16 random bits an element. libtorch's own spends 64, which is a twentieth of a CPU's training step. */
final class Dropout {
    private static final int PER_DRAW = Long.SIZE / Short.SIZE;
    private static final int LEVELS = 1 << Short.SIZE;

    private Dropout() {}

    static Tensor of(Tensor x, double share) {
        Trace trace = x.trace();
        Tensor count = trace.call("numel", x);
        Tensor draws = trace.call(
                "new_empty",
                x,
                List.of(trace.call("add", trace.call("floordiv", count, PER_DRAW), 1)),
                Keyword.of("dtype", DataTypes.INT64));
        // A script cannot spell the lowest long, and missing one value of 2⁶⁴ does no harm.
        Tensor filled = trace.call(
                "random_", draws, -Long.MAX_VALUE, Long.MAX_VALUE, Keyword.of("generator", trace.dropoutGenerator()));
        Tensor shorts = trace.call("view_copy", filled, Keyword.of("dtype", DataTypes.INT16));
        long dropped = Math.min(Math.round(share * LEVELS), LEVELS - 1);
        Tensor kept = trace.call("ge_", trace.call("narrow", shorts, 0, 0, count), Short.MIN_VALUE + dropped);
        Tensor factors = trace.call("mul_", trace.call("type_as", kept, x), (double) LEVELS / (LEVELS - dropped));
        return x.times(trace.call("view_as", factors, x));
    }
}
