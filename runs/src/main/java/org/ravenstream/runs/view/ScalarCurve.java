package org.ravenstream.runs.view;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableLongArray;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.events.ScalarPoints;

/** The values of one scalar that a training script logged, by step. */
public record ScalarCurve(ImmutableLongArray steps, ImmutableDoubleArray values) {
    /** Marks a scalar wherever it stands beside our figures, whose names it may share. */
    public static final String LOGGED = "logged";

    public static final ScalarCurve EMPTY = new ScalarCurve(ImmutableLongArray.of(), ImmutableDoubleArray.of());

    /** A scalar as a figure. Its label tells it from an evaluator's of the same name. */
    public static Metric metric(String name) {
        return Metric.named(name).with("source", LOGGED);
    }

    public int size() {
        return steps.length();
    }

    /** How many points lie at or before a step. */
    public int pointsUpTo(long step) {
        int found = Collections.binarySearch(steps.asList(), step);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** Folds one scalar's batches. Its curves share their arrays, which are copied only when steps go back. */
    static final class Batches {
        private ImmutableLongArray.Builder steps = ImmutableLongArray.builder();
        private ImmutableDoubleArray.Builder values = ImmutableDoubleArray.builder();

        static void check(ScalarPoints batch) {
            List<Long> steps = batch.getSteps();
            checkArgument(
                    steps.size() == batch.getValues().size()
                            && (steps.isEmpty() || steps.get(0) > Math.max(-1, batch.getAfterStep()))
                            && Comparators.isInStrictOrder(steps, Comparator.naturalOrder()),
                    "a scalar's batch needs rising steps, each with a value");
        }

        void add(ScalarPoints batch) {
            ScalarCurve before = curve();
            int standing = before.pointsUpTo(batch.getAfterStep());
            if (standing < before.size()) {
                steps = ImmutableLongArray.builder().addAll(before.steps.subArray(0, standing));
                values = ImmutableDoubleArray.builder().addAll(before.values.subArray(0, standing));
            }
            steps.addAll(batch.getSteps());
            values.addAll(batch.getValues());
        }

        ScalarCurve curve() {
            return new ScalarCurve(steps.build(), values.build());
        }
    }
}
