package org.ravenstream.models.tensor;

/** A number that is known only when a graph runs, and whose use never waits for the device. */
public final class Scalar {
    private final Object operand;

    private Scalar(Object operand) {
        this.operand = operand;
    }

    public static Scalar of(int constant) {
        return new Scalar(constant);
    }

    /** The value of a {@link Trace#hostScalar}, or of arithmetic on those. */
    public static Scalar of(Tensor hostScalar) {
        return new Scalar(Keyword.number(hostScalar));
    }

    public static Scalar whole(Tensor hostScalar) {
        return new Scalar(Keyword.wholeNumber(hostScalar));
    }

    public static Scalar lengthOf(Tensor x, int axis) {
        return new Scalar(x.size(axis));
    }

    Object operand() {
        return operand;
    }
}
