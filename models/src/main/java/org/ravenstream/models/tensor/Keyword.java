package org.ravenstream.models.tensor;

/** An operator's argument that is not a plain value. */
public final class Keyword {
    public static final Keyword NONE = new Keyword("None");

    private final String text;

    private Keyword(String text) {
        this.text = text;
    }

    public static Keyword of(String name, Object value) {
        return new Keyword(name + "=" + Trace.literal(value));
    }

    /** A keyword that takes a number, read from a one-element tensor when the graph runs. */
    public static Keyword numberFrom(String name, Tensor scalar) {
        return new Keyword(name + "=float(" + scalar + ")");
    }

    @Override
    public String toString() {
        return text;
    }
}
