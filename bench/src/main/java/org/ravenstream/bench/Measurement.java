package org.ravenstream.bench;

import java.util.Optional;

/**
 * One line of the table.
 *
 * @param detail what the value was worked out from
 */
public record Measurement(String work, double value, String unit, Optional<Target> target, String detail) {
    /** What a value should be, in the result's unit. */
    public record Target(boolean isCeiling, double limit) {
        public boolean isMetBy(double value) {
            return isCeiling ? value <= limit : value >= limit;
        }
    }

    public static Measurement of(String work, double value, String unit) {
        return new Measurement(work, value, unit, Optional.empty(), "");
    }

    public Measurement atMost(double limit) {
        return new Measurement(work, value, unit, Optional.of(new Target(true, limit)), detail);
    }

    public Measurement atLeast(double limit) {
        return new Measurement(work, value, unit, Optional.of(new Target(false, limit)), detail);
    }

    public Measurement from(String explanation) {
        return new Measurement(work, value, unit, target, explanation);
    }
}
