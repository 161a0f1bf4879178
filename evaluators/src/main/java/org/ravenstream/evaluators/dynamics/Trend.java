package org.ravenstream.evaluators.dynamics;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ravenstream.runs.metrics.Reading;

/**
 * One share through a run's checkpoints, and what in it stands out from sampling noise.
 *
 * <p>A run has hundreds of checkpoints and dozens of figures, so some 90% intervals are bound to part by chance. A
 * difference therefore counts only at several standard errors.
 */
record Trend(List<Reading> readings) {
    private static final double RISE = 4;

    /** Stricter, since a peak is the luckiest of many checkpoints. */
    private static final double FALL = 5;

    /** A peak, and the first checkpoint after it that is clearly lower. */
    record Fall(Reading peak, Reading decline, Reading last) {}

    /** The first checkpoint that is clearly above both the first one and chance, and whose successor is too. */
    Optional<Reading> emergence(double chance) {
        return firstLasting(
                i -> excess(readings.get(i), readings.get(0)) >= RISE && excessOver(readings.get(i), chance) >= RISE);
    }

    /** The first checkpoint that is clearly above another figure of the same checkpoints, and whose successor is too. */
    Optional<Reading> riseAbove(Trend other) {
        return firstLasting(i -> excess(readings.get(i), other.readings.get(i)) >= RISE);
    }

    private Optional<Reading> firstLasting(IntPredicate holds) {
        return IntStream.range(0, readings.size() - 1)
                .filter(i -> holds.test(i) && holds.test(i + 1))
                .mapToObj(readings::get)
                .findFirst();
    }

    /** Present if the share is now clearly below its highest value. */
    Optional<Fall> fall() {
        return readings.stream().max(Comparator.comparing(Reading::value)).flatMap(peak -> {
            Reading last = readings.get(readings.size() - 1);
            return readings.stream()
                    .filter(later ->
                            later.step() > peak.step() && excess(peak, later) >= FALL && excess(peak, last) >= FALL)
                    .findFirst()
                    .map(decline -> new Fall(peak, decline, last));
        });
    }

    boolean hasRisenTo(Reading peak) {
        return excess(peak, readings.get(0)) >= FALL;
    }

    /** The two-proportion z statistic, with the larger of its variances, since counts may be very unequal. */
    private static double excess(Reading higher, Reading lower) {
        double n = higher.figure().getTrials();
        double m = lower.figure().getTrials();
        double p = higher.value();
        double q = lower.value();
        double pooled = (n * p + m * q) / (n + m);
        return p > q
                ? (p - q)
                        / Math.sqrt(
                                Math.max(pooled * (1 - pooled) * (1 / n + 1 / m), p * (1 - p) / n + q * (1 - q) / m))
                : 0;
    }

    private static double excessOver(Reading reading, double chance) {
        return chance == 0
                ? Double.POSITIVE_INFINITY
                : (reading.value() - chance)
                        / Math.sqrt(chance * (1 - chance) / reading.figure().getTrials());
    }
}
