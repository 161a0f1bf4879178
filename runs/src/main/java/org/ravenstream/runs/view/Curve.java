package org.ravenstream.runs.view;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableLongArray;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.events.Progress;

/**
 * A run's one training curve, by step.
 *
 * @param seconds the time spent training up to each point, without pauses or superseded steps
 * @param newest the last point, as it was published
 */
public record Curve(
        ImmutableLongArray steps,
        ImmutableDoubleArray losses,
        ImmutableDoubleArray seconds,
        Optional<Progress> newest) {
    private static final int RECENT_POINTS = 50;

    public int size() {
        return steps.length();
    }

    /** Steps a second over the last points, since one point's speed varies too much to tell the time that is left. */
    public double recentSpeed() {
        int last = size() - 1;
        int first = Math.max(0, last - RECENT_POINTS);
        double elapsed = last > first ? seconds.get(last) - seconds.get(first) : 0;
        return elapsed > 0
                ? (steps.get(last) - steps.get(first)) / elapsed
                : newest.map(Progress::getStepsPerSecond).orElse(0.0);
    }

    /** How many points lie at or before a step. */
    public int pointsUpTo(long step) {
        return asScalar().pointsUpTo(step);
    }

    public ScalarCurve asScalar() {
        return new ScalarCurve(steps, losses);
    }

    /** The training time at the last point at or before a step. */
    public double secondsAt(long step) {
        int points = pointsUpTo(step);
        return points == 0 ? 0 : seconds.get(points - 1);
    }

    /** Collects the points of all of a run's attempts. */
    static final class Attempts {
        private static final class Points {
            final ImmutableLongArray.Builder steps = ImmutableLongArray.builder();
            final ImmutableDoubleArray.Builder losses = ImmutableDoubleArray.builder();
            final ImmutableDoubleArray.Builder speeds = ImmutableDoubleArray.builder();

            @Nullable
            Progress last;
        }

        private final Map<Integer, Points> byAttempt = new TreeMap<>();

        /** An attempt's points come in order, so one that goes back is a repeat. */
        void add(Progress point) {
            Points points = byAttempt.computeIfAbsent(point.getAttempt(), unused -> new Points());
            if (points.last == null || point.getStep() > points.last.getStep()) {
                points.steps.add(point.getStep());
                points.losses.add(point.getLoss());
                points.speeds.add(point.getStepsPerSecond());
                points.last = point;
            }
        }

        /** Leaves out each attempt's points beyond where a later attempt started. */
        Curve join(Run run) {
            ImmutableLongArray.Builder steps = ImmutableLongArray.builder();
            ImmutableDoubleArray.Builder losses = ImmutableDoubleArray.builder();
            ImmutableDoubleArray.Builder seconds = ImmutableDoubleArray.builder();
            Progress newest = null;
            long previous = run.request().getCheckpointSteps().get(0);
            double elapsed = 0;
            for (Map.Entry<Integer, Points> attempt : byAttempt.entrySet()) {
                Points points = attempt.getValue();
                long limit = run.lastCountedStep(attempt.getKey());
                ImmutableLongArray ownSteps = points.steps.build();
                ImmutableDoubleArray speeds = points.speeds.build();
                int counted = 0;
                for (; counted < ownSteps.length() && ownSteps.get(counted) <= limit; counted++) {
                    elapsed += speeds.get(counted) > 0 ? (ownSteps.get(counted) - previous) / speeds.get(counted) : 0;
                    previous = ownSteps.get(counted);
                    seconds.add(elapsed);
                }
                steps.addAll(ownSteps.subArray(0, counted));
                losses.addAll(points.losses.build().subArray(0, counted));
                newest = counted == ownSteps.length() ? points.last : null;
            }
            return new Curve(steps.build(), losses.build(), seconds.build(), Optional.ofNullable(newest));
        }
    }
}
