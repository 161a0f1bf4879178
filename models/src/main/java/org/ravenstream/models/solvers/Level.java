package org.ravenstream.models.solvers;

/** How far data is noised: x = signal · x₀ + noise · ε. */
public record Level(double signal, double noise) {
    public static final Level CLEAN = new Level(1, 0);

    /** The path of Karras et al., on which the signal keeps its scale. */
    public static Level ofSigma(double sigma) {
        return new Level(1, sigma);
    }

    /** The straight path, from noise at 0 to data at 1. */
    public static Level onLine(double t) {
        return new Level(t, 1 - t);
    }

    /** The ratio of noise to signal. Levels with the same ratio differ only in scale. */
    public double sigma() {
        return noise / signal;
    }

    public Points mix(Points clean, Points epsilon) {
        return clean.times(signal).plus(noise, epsilon);
    }
}
