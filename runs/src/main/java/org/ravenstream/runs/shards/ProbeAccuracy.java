package org.ravenstream.runs.shards;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.schemas.events.ProbeFit;
import org.ravenstream.schemas.events.ProbeReading;
import org.ravenstream.schemas.events.Probes;

/**
 * One classifier of a probe, and how it did on each rule.
 *
 * @param labels what it read: its layer, reduction, time input if any, and training matrices per rule as its size
 * @param isLargest whether no other classifier of the same features had more training matrices
 * @param correct for each rule, how many of its {@code testPerRule} matrices it got right
 */
public record ProbeAccuracy(Map<String, String> labels, boolean isLargest, List<Integer> correct, int testPerRule) {
    public ProbeAccuracy {
        checkArgument(
                correct.size() == Rule.COUNT && correct.stream().allMatch(count -> count >= 0 && count <= testPerRule),
                "the counts do not fit %s rules of %s matrices",
                Rule.COUNT,
                testPerRule);
    }

    /** Unpacks a job's result, if it is a probe's. It throws if the event is misshapen. */
    public static List<ProbeAccuracy> of(SpecificRecord result) {
        if (!(result instanceof Probes probes)) {
            return List.of();
        }
        List<ProbeAccuracy> all = new ArrayList<>();
        for (ProbeReading reading : probes.getReadings()) {
            int largest = reading.getFits().stream()
                    .mapToInt(ProbeFit::getPerRule)
                    .max()
                    .orElse(0);
            for (ProbeFit fit : reading.getFits()) {
                Map<String, String> labels = new HashMap<>(Map.of(
                        "layer",
                        reading.getLayer(),
                        "reduction",
                        reading.getReduction(),
                        "size",
                        String.valueOf(fit.getPerRule())));
                if (probes.getTime() != null) {
                    labels.put(
                            "time",
                            BigDecimal.valueOf(probes.getTime())
                                    .stripTrailingZeros()
                                    .toPlainString());
                }
                all.add(new ProbeAccuracy(
                        labels, fit.getPerRule() == largest, fit.getCorrect(), probes.getTestPerRule()));
            }
        }
        return all;
    }
}
