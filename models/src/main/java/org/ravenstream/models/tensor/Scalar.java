package org.ravenstream.models.tensor;

/** A number that is known only when a graph runs, and whose use never waits for the device. */
public final class Scalar {
    private final String text;

    private Scalar(String text) {
        this.text = text;
    }

    public static Scalar of(int constant) {
        return new Scalar(String.valueOf(constant));
    }

    /** The value of a {@link Trace#hostScalar}, or of arithmetic on those. */
    public static Scalar of(Tensor hostScalar) {
        return new Scalar("float(" + hostScalar + ")");
    }

    public static Scalar whole(Tensor hostScalar) {
        return new Scalar("int(" + hostScalar + ")");
    }

    public static Scalar lengthOf(Tensor x, int axis) {
        return new Scalar(x.size(axis).toString());
    }

    @Override
    public String toString() {
        return text;
    }
}
