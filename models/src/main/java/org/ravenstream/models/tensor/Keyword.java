package org.ravenstream.models.tensor;

import org.apiguardian.api.API;

/** An operator's argument that is not a plain value. */
@API(status = API.Status.STABLE)
public final class Keyword {
    public static final Keyword NONE = new Keyword("None");
    static final Keyword NO_NUMBERS = new Keyword("annotate(List[Optional[number]], [])");

    private final String text;

    private Keyword(String text) {
        this.text = text;
    }

    public static Keyword of(String name, Object value) {
        return new Keyword(name + "=" + Trace.literal(value));
    }

    /** The value of a {@link Trace#hostScalar}, read when the graph runs. */
    public static Keyword number(Tensor hostScalar) {
        return new Keyword("float(" + hostScalar + ")");
    }

    /** The same, for a whole number. */
    public static Keyword wholeNumber(Tensor hostScalar) {
        return new Keyword("int(" + hostScalar + ")");
    }

    @Override
    public String toString() {
        return text;
    }
}
