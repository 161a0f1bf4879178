package org.ravenstream.models.tensor;

import java.util.List;

/**
 * Dropout at 16 random bits an element, where libtorch's own spends 64. The bits are a hash of the seed and the
 * element's place, since a script can seed no generator on a GPU. So every device and libtorch drops the same elements.
 */
final class Dropout {
    private static final int PER_DRAW = Long.SIZE / Short.SIZE;
    private static final int LEVELS = 1 << Short.SIZE;

    /** A counter has 24 bits of seed, 10 for which dropout of the graph it is, and 29 for the place. */
    private static final int PLACE_BITS = 29;

    private static final int SEED_SHIFT = PLACE_BITS + 10;

    /** The multipliers of SplitMix64 (Steele et al. 2014). */
    private static final long GAMMA = 0x9e3779b97f4a7c15L;

    private static final List<Long> MIXERS = List.of(0xbf58476d1ce4e5b9L, 0x94d049bb133111ebL);

    private Dropout() {}

    static Tensor of(Tensor x, double share) {
        Trace trace = x.trace();
        Tensor count = trace.call("numel", x);
        Tensor draws = randomLongs(trace.call("add", trace.call("floordiv", count, PER_DRAW), 1));
        Tensor shorts = trace.call("view_copy", draws, Keyword.of("dtype", DataTypes.INT16));
        long dropped = Math.min(Math.round(share * LEVELS), LEVELS - 1);
        Tensor kept = trace.call("ge_", trace.call("narrow", shorts, 0, 0, count), Short.MIN_VALUE + dropped);
        Tensor factors = trace.call("mul_", trace.call("type_as", kept, x), (double) LEVELS / (LEVELS - dropped));
        return x.times(trace.call("view_as", factors, x));
    }

    private static Tensor randomLongs(Tensor count) {
        Trace trace = count.trace();
        Tensor seed = trace.call("mul", Scalar.whole(trace.dropoutSeed()), 1L << SEED_SHIFT);
        Tensor places = trace.call(
                "arange",
                count,
                Keyword.of("dtype", DataTypes.INT64),
                Keyword.of("device", trace.handleOf(trace.device())));
        Tensor counters = trace.call("add_", places, trace.call("add", seed, (long) trace.nextDropout() << PLACE_BITS));
        Tensor z = trace.call("mul_", counters, GAMMA);
        for (long mixer : MIXERS) {
            z = trace.call("mul_", trace.call("bitwise_xor_", z, trace.call("bitwise_right_shift", z, 31)), mixer);
        }
        return z;
    }
}
