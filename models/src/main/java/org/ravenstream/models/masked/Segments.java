package org.ravenstream.models.masked;

import org.ravenstream.models.tensor.Keyword;
import org.ravenstream.models.tensor.Tensor;

/** Reduces a vector by segments. {@code owners} names each element's segment, and {@code like} has one for each. */
final class Segments {
    /** PyTorch's number for the type. */
    private static final int INT64 = 4;

    private Segments() {}

    static Tensor sum(Tensor values, Tensor owners, Tensor like) {
        return values.trace().call("scatter_add", zeros(like), 0, indices(owners), values);
    }

    static Tensor max(Tensor values, Tensor owners, Tensor like) {
        return values.trace()
                .call(
                        "scatter_reduce",
                        zeros(like),
                        0,
                        indices(owners),
                        values,
                        "amax",
                        Keyword.of("include_self", false));
    }

    private static Tensor zeros(Tensor like) {
        return like.trace().call("zeros_like", like);
    }

    private static Tensor indices(Tensor owners) {
        return owners.trace().call("to", owners, INT64);
    }
}
