package org.ravenstream.evaluators.dynamics;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.RulePairs;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.events.Finding;
import org.ravenstream.schemas.events.Findings;

/** The paper's findings, looked for in one run's final figures. */
record Analysis(StudiedRun run, Scorecards cards, LossSpans losses) {
    private static final Map<Metric, String> LEVELS = ImmutableMap.of(
            BuiltIn.WELL_FORMED,
            "well-formed objects",
            BuiltIn.VALID,
            "valid rows",
            BuiltIn.C2,
            "C2",
            BuiltIn.C3,
            "novel C3",
            BuiltIn.VALIDATION_ACCURACY,
            "validation accuracy");
    private static final Map<Metric, String> UNSEEN = ImmutableMap.of(
            BuiltIn.onHeldOutRules(BuiltIn.ROWS),
            "rows of held-out rules",
            BuiltIn.onHeldOutRules(BuiltIn.C3),
            "C3 by held-out rules",
            BuiltIn.onHeldOutRules(BuiltIn.COMPLETION),
            "completion of held-out rules",
            BuiltIn.VALIDATION_ACCURACY,
            "validation accuracy");

    /** In standard errors of Fisher's z. Over 35 rules, a correlation must pass 0.52. */
    private static final double CLEAR_CORRELATION = 3.3;

    /** With fewer consistent matrices than this for each rule, a few lucky ones would decide a correlation. */
    private static final int LEAST_C3_PER_RULE = 2;

    Findings findings() {
        Stream<Finding> levels =
                LEVELS.entrySet().stream().flatMap(level -> emergence(level.getKey(), level.getValue()));
        Stream<Finding> rules = Rule.ALL.stream()
                .flatMap(rule -> emergence(BuiltIn.C3.with(BuiltIn.RULE, rule.id()), "the rule " + rule.label()));
        Stream<Finding> unseen = UNSEEN.entrySet().stream().flatMap(figure -> peak(figure.getKey(), figure.getValue()));
        return new Findings(
                run.id(),
                cards.all().stream()
                        .mapToLong(card -> card.header().getShards())
                        .sum(),
                Streams.concat(
                                levels,
                                rules,
                                unseen,
                                copyingOnset(),
                                collapse(),
                                correlation(BuiltIn.COMPLETION, "completion", RuleSet.ALL),
                                correlation(BuiltIn.overlap(CopyLevel.PANEL), "panel overlap", run.trained()))
                        .sorted(Comparator.comparing(Finding::getStep))
                        .toList());
    }

    private Trend trend(Metric metric) {
        return new Trend(run.recipeFor(metric).stream()
                .flatMap(recipe -> cards.readings(recipe, BuiltIn.evaluatorOf(metric), metric).stream())
                .filter(reading -> reading.figure().getTrials() != null)
                .toList());
    }

    /** C3 is judged on novel samples alone, since a model that only copies has learned no rule. */
    private Stream<Finding> emergence(Metric metric, String words) {
        Metric judged =
                metric.name().equals(BuiltIn.C3.name()) ? new Metric(BuiltIn.C3_NOVEL.name(), metric.labels()) : metric;
        return trend(judged).emergence(BuiltIn.CHANCE.getOrDefault(metric, 0.0)).stream()
                .map(at -> new Finding(
                        BuiltIn.EMERGENCE,
                        metric.name(),
                        metric.labels(),
                        at.step(),
                        at.value(),
                        "emergence of " + words + ", at " + Formats.share(at.value())));
    }

    private Stream<Finding> copyingOnset() {
        return trend(BuiltIn.copies(CopyLevel.COPIED_ROW, Split.TRAIN))
                .riseAbove(trend(BuiltIn.copies(CopyLevel.COPIED_ROW, Split.CONTROL)))
                .stream()
                .map(at -> finding(
                        BuiltIn.COPYING_ONSET, at, "onset of copying, at " + Formats.share(at.value()) + " of rows"));
    }

    private Stream<Finding> peak(Metric metric, String words) {
        Trend trend = trend(metric);
        return trend.fall().filter(fall -> trend.hasRisenTo(fall.peak())).stream()
                .flatMap(fall -> Stream.of(
                        finding(
                                "peak",
                                fall.peak(),
                                "peak in " + words + ", at "
                                        + Formats.share(fall.peak().value())),
                        finding("decline", fall.decline(), "decline in " + words + ", " + fromPeak(fall))));
    }

    private Stream<Finding> collapse() {
        return trend(BuiltIn.C3)
                .fall()
                .filter(fall -> losses.fell(fall.peak().step(), fall.last().step()))
                .stream()
                .map(fall ->
                        finding("collapse", fall.decline(), "collapse of C3 while the loss falls, " + fromPeak(fall)));
    }

    /** At the last checkpoint that has both figures. */
    private Stream<Finding> correlation(Metric other, String words, RuleSet rules) {
        NavigableMap<Long, Scorecard> generated =
                cards.history(run.recipeFor(BuiltIn.C3).orElse(""), BuiltIn.CONSISTENCY);
        NavigableMap<Long, Scorecard> against =
                cards.history(run.recipeFor(other).orElse(""), BuiltIn.evaluatorOf(other));
        Metric metric = BuiltIn.correlationWith(other);
        return RulePairs.newest(generated, against, other, rules).stream()
                .flatMap(found -> clearCorrelation(found).stream()
                        .map(r -> new Finding(
                                BuiltIn.CORRELATION,
                                metric.name(),
                                metric.labels(),
                                found.step(),
                                r,
                                String.format(
                                        Locale.ROOT,
                                        "correlation of C3 frequency with %s over %d rules: %.2f",
                                        words,
                                        found.pairs().count(),
                                        r))));
    }

    private static Optional<Double> clearCorrelation(RulePairs found) {
        long rules = found.pairs().count();
        return found.correlation()
                .filter(r -> found.consistent() >= LEAST_C3_PER_RULE * rules)
                .filter(r -> Math.abs(r) >= Math.tanh(CLEAR_CORRELATION / Math.sqrt(rules - 3.0)));
    }

    private static String fromPeak(Trend.Fall fall) {
        return "to " + Formats.share(fall.decline().value()) + " from "
                + Formats.share(fall.peak().value()) + " at step " + fall.peak().step();
    }

    private static Finding finding(String kind, Reading at, String text) {
        return new Finding(kind, at.figure().getName(), at.figure().getLabels(), at.step(), at.value(), text);
    }
}
