package org.ravenstream.bench.selftest;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.math.Quantiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ravenstream.bench.networks.TrialModel;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.Snapshot;

/**
 * Compares steps on a device with the same steps on one thread of the CPU, in float32.
 *
 * <p>A rounding error can tip a discrete choice, such as ARII's nearest code, and two runs then part for good. So both
 * sides take each step from one state, and the median step is judged: such luck spoils one, and a fault spoils all.
 */
final class TrainingChecks {
    private static final int STEPS = 3;

    private record Tolerance(double loss, double update) {
        static Tolerance of(Precision precision) {
            return switch (precision) {
                case FP32 -> new Tolerance(1e-4, 0.1);
                case TF32, BF16 -> new Tolerance(0.1, 0.7);
            };
        }
    }

    private final TrialModel subject;
    private final Supplier<List<TrainingStep>> onCpu;

    TrainingChecks(TrialModel subject) {
        this.subject = subject;
        onCpu = Suppliers.memoize(() -> stepsOf(subject.onOneCpuThread()));
    }

    Stream<DeviceCheck> all() {
        return Stream.concat(
                Stream.of(Precision.values())
                        .map(precision -> new DeviceCheck(
                                subject.name(), "steps in " + precision.label(), () -> repeat(onCpu.get(), precision))),
                Stream.of(new DeviceCheck(subject.name(), "resume", () -> repeat(stepsOf(subject), Precision.FP32))));
    }

    /** Takes each of these steps again on the device, from a checkpoint of the state before it. */
    private CheckResult repeat(List<TrainingStep> expected, Precision precision) throws IOException {
        List<TrainingStep> steps = new ArrayList<>();
        for (TrainingStep step : expected) {
            steps.add(TrainingStep.of(subject.in(precision).from(stored(step.before()))));
        }
        double lossOff = median(steps, expected, TrainingStep::lossOff);
        double updateOff = median(
                steps,
                expected,
                (ours, theirs) -> ours.updateOff(theirs, subject.model().trainable()));
        Tolerance tolerance = Tolerance.of(precision);
        return CheckResult.of(
                lossOff <= tolerance.loss() && updateOff <= tolerance.update(),
                String.format(
                        Locale.ROOT,
                        "loss off by %.1e of %.0e allowed, update by %.1e of %.0e",
                        lossOff,
                        tolerance.loss(),
                        updateOff,
                        tolerance.update()),
                Map.of(
                        "losses",
                        Lists.transform(steps, TrainingStep::loss),
                        "expectedLosses",
                        Lists.transform(expected, TrainingStep::loss),
                        "lossOff",
                        lossOff,
                        "updateOff",
                        updateOff));
    }

    private static double median(
            List<TrainingStep> ours,
            List<TrainingStep> theirs,
            BiFunction<TrainingStep, TrainingStep, Double> distance) {
        return Quantiles.median()
                .compute(Streams.zip(ours.stream(), theirs.stream(), distance).toList());
    }

    private static List<TrainingStep> stepsOf(TrialModel subject) {
        try (Learner learner = subject.learner()) {
            return Stream.generate(() -> TrainingStep.next(learner))
                    .limit(STEPS)
                    .toList();
        }
    }

    private static Snapshot stored(Snapshot state) throws IOException {
        return new Snapshot(
                state.step(), stored(state.weights()), stored(state.averaged()), stored(state.optimiserState()));
    }

    private static Map<String, Array> stored(Map<String, Array> arrays) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Safetensors.write(arrays, Map.of(), file);
        return Safetensors.read(new ByteArrayInputStream(file.toByteArray()));
    }
}
