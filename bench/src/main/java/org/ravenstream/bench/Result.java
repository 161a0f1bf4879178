package org.ravenstream.bench;

import java.util.Optional;

/**
 * One line of the table.
 *
 * @param detail what the value was worked out from
 */
public record Result(String work, double value, String unit, Optional<Target> target, String detail) {
    /** What a value should be, in the result's unit. */
    public record Target(boolean isCeiling, double limit) {
        public boolean isMetBy(double value) {
            return isCeiling ? value <= limit : value >= limit;
        }
    }

    public static Result of(String work, double value, String unit) {
        return new Result(work, value, unit, Optional.empty(), "");
    }

    public Result atMost(double limit) {
        return new Result(work, value, unit, Optional.of(new Target(true, limit)), detail);
    }

    public Result atLeast(double limit) {
        return new Result(work, value, unit, Optional.of(new Target(false, limit)), detail);
    }

    public Result from(String explanation) {
        return new Result(work, value, unit, target, explanation);
    }
}
