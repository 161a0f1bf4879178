package org.ravenstream.models.tensor;

/** An operator's argument that is not a plain value. */
public final class Keyword {
    static final Keyword NONE = new Keyword("None");
    static final Keyword NO_NUMBERS = new Keyword("annotate(List[Optional[number]], [])");

    private final String text;

    private Keyword(String text) {
        this.text = text;
    }

    public static Keyword of(String name, Object value) {
        return new Keyword(name + "=" + Trace.literal(value));
    }

    @Override
    public String toString() {
        return text;
    }
}
