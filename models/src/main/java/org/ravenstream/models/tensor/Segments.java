package org.ravenstream.models.tensor;

/** Reduces the first axis by segments. {@code owners} names each element's segment, and {@code like} has one for each. */
public final class Segments {
    private Segments() {}

    public static Tensor sum(Tensor values, Tensor owners, Tensor like) {
        return values.trace().call("scatter_add", like.zerosLike(), 0, owners.asIndices(), values);
    }

    public static Tensor max(Tensor values, Tensor owners, Tensor like) {
        return values.trace()
                .call(
                        "scatter_reduce",
                        like.zerosLike(),
                        0,
                        owners.asIndices(),
                        values,
                        "amax",
                        Keyword.of("include_self", false));
    }

    /** The same sum where an element is a whole row. */
    public static Tensor sumRows(Tensor rows, Tensor owners, Tensor like) {
        return rows.trace().call("index_add", like.zerosLike(), 0, owners.asIndices(), rows);
    }
}
