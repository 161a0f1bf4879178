package org.ravenstream.runs.metrics;

import static java.util.Objects.requireNonNull;

import com.google.common.math.PairedStats;
import com.google.common.math.PairedStatsAccumulator;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.schemas.events.Figure;

/**
 * Each rule's C3 frequency beside another of its figures, at one checkpoint.
 *
 * @param consistent how many C3 samples the frequencies rest on
 */
public record RulePairs(long step, PairedStats pairs, long consistent) {
    /** At the last checkpoint that both histories have. */
    public static Optional<RulePairs> newest(
            NavigableMap<Long, Scorecard> generated,
            NavigableMap<Long, Scorecard> against,
            Metric other,
            RuleSet rules) {
        return against.descendingMap().values().stream()
                .filter(card -> generated.containsKey(card.step()))
                .findFirst()
                .map(card -> of(requireNonNull(generated.get(card.step())), card, other, rules));
    }

    private static RulePairs of(Scorecard generated, Scorecard against, Metric other, RuleSet rules) {
        PairedStatsAccumulator pairs = new PairedStatsAccumulator();
        long consistent = 0;
        for (int rule : rules.ids()) {
            Optional<Figure> c3 = generated.figure(BuiltIn.C3.with(BuiltIn.RULE, rule));
            Optional<Figure> figure = against.figure(other.with(BuiltIn.RULE, rule));
            if (c3.isPresent() && figure.isPresent()) {
                pairs.add(c3.get().getValue(), figure.get().getValue());
                consistent += Objects.requireNonNullElse(c3.get().getCount(), 0L);
            }
        }
        return new RulePairs(against.step(), pairs.snapshot(), consistent);
    }

    /** Pearson's. There is none over three rules or fewer, or where either figure is the same for all. */
    public Optional<Double> correlation() {
        return pairs.count() > 3
                        && pairs.xStats().populationVariance() > 0
                        && pairs.yStats().populationVariance() > 0
                ? Optional.of(pairs.pearsonsCorrelationCoefficient())
                : Optional.empty();
    }
}
