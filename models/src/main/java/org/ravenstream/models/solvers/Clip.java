package org.ravenstream.models.solvers;

/** A range to which estimates of the data are held. */
public record Clip(double low, double high) {
    public static final Clip NONE = new Clip(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    Points apply(Points x) {
        return x.clamp(low, high);
    }
}
