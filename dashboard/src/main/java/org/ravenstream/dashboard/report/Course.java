package org.ravenstream.dashboard.report;

import com.google.common.collect.Iterables;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ravenstream.runs.metrics.Reading;

/** One figure through a run's checkpoints, by step. */
record Course(List<Reading> readings) {
    Reading first() {
        return readings.get(0);
    }

    Reading last() {
        return readings.get(readings.size() - 1);
    }

    Reading highest() {
        return Collections.max(readings, Comparator.comparing(Reading::value));
    }

    /**
     * The step at which the figure is halfway from its first value to its highest, interpolated on a logarithmic axis.
     * A figure has none until the intervals of those two have parted.
     */
    Optional<Double> halfway() {
        Double from = first().figure().getHigh();
        Double to = highest().figure().getLow();
        if (from == null || to == null || to <= from) {
            return Optional.empty();
        }
        double half = (first().value() + highest().value()) / 2;
        int index = Iterables.indexOf(readings, reading -> reading.value() >= half);
        Reading before = readings.get(index - 1);
        Reading after = readings.get(index);
        double share = (half - before.value()) / (after.value() - before.value());
        return Optional.of(
                before.step() == 0
                        ? (double) after.step()
                        : (double) before.step() * Math.pow((double) after.step() / (double) before.step(), share));
    }
}
