package org.ravenstream.dashboard.figures;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Finding;

/** One run's figures for each of the 40 rules, at the last checkpoint up to a step. */
record ByRule(Selection.Member member, long step) {
    private static final Plot.Axis RELATIONS = new Plot.Axis(
            "relation", false, List.of("const", "-2", "-1", "+1", "+2", "sum", "diff", "xor", "or", "and"));
    private static final Plot.Axis ATTRIBUTES =
            new Plot.Axis("attribute", false, List.of("shape", "size", "colour", "number, position"));
    private static final String NOT_YET = "Nothing is scored up to this checkpoint.";

    /** A scorecard, and the figure in it that is broken down by rule. */
    private record Breakdown(Scorecard card, Metric metric) {
        Optional<Reading> of(Rule rule) {
            return card.figure(metric.with(BuiltIn.RULE, rule.id()))
                    .map(figure -> new Reading(card.header().getRecipe(), card.step(), figure, card.isFinal()));
        }
    }

    Stream<Panel> panels() {
        Stream<Panel> usual = Stream.of(
                panel(
                        "rules-c3",
                        "C3 by rule",
                        "Matrices that are consistent by each rule.",
                        title -> map(title, "share of matrices", at(BuiltIn.C3, step), highest(BuiltIn.C3))),
                panel(
                        "rules-completion",
                        "completion by rule",
                        "Right answers to each rule's puzzles.",
                        title -> map(title, "share of answers", at(BuiltIn.COMPLETION, step), 1)),
                panel(
                        "rules-rows",
                        "rows by rule",
                        "Rows that follow each rule.",
                        title -> map(title, "share of rows", at(BuiltIn.ROWS, step), highest(BuiltIn.ROWS))),
                new Panel(
                        "rules-emergence",
                        member.label(),
                        member.label() + ": when each rule emerges",
                        "The first checkpoint whose C3 by the rule is clearly above the untrained model's.",
                        "No rule has emerged yet.",
                        this::emergence),
                panel(
                        "c3-completion",
                        "generation against completion",
                        "Each dot is a rule. The paper's DiT has a correlation of 0.84.",
                        title -> scatter(title, "completion", BuiltIn.COMPLETION)),
                panel(
                        "c3-overlap",
                        "generation against panel overlap",
                        "Overlap is how often a rule's unseen panels are in the training split. The paper's DiT has 0.92.",
                        title -> scatter(title, "panel overlap", BuiltIn.overlap(CopyLevel.PANEL))));
        return run().plan().recipes(Task.PROBE).isEmpty()
                ? usual
                : Stream.concat(
                        usual,
                        Stream.of(panel(
                                "rules-probe",
                                "probe by rule",
                                "The accuracy of the best layer's classifier on each rule.",
                                title -> map(title, "accuracy", bestProbe(), 1))));
    }

    private RunView run() {
        return member.run();
    }

    private Panel panel(String kind, String title, String note, Function<String, Chart> chart) {
        return new Panel(kind, member.label(), member.label() + ": " + title, note, NOT_YET, chart);
    }

    private Optional<Breakdown> at(Metric metric, long upTo) {
        return Optional.ofNullable(run().history(metric).floorEntry(upTo))
                .map(entry -> new Breakdown(entry.getValue(), metric));
    }

    /** Only a probe's largest training set is broken down, and the most accurate classifier may be another. */
    private Optional<Breakdown> bestProbe() {
        return Probing.cardsUpTo(run(), step).stream()
                .flatMap(card -> card.metrics().stream()
                        .filter(BuiltIn::isProbeOfAllRules)
                        .map(metric -> new Breakdown(card, metric)))
                .filter(probe -> probe.of(Rule.ALL.get(0)).isPresent())
                .max(Comparator.comparing(probe ->
                        probe.card().figure(probe.metric()).orElseThrow().getValue()));
    }

    /** One scale for all checkpoints, so that playing them shows growth. */
    private double highest(Metric metric) {
        List<Metric> perRule = Rule.ALL.stream()
                .map(rule -> metric.with(BuiltIn.RULE, rule.id()))
                .toList();
        return run().history(metric).values().stream()
                .flatMap(card -> perRule.stream().flatMap(one -> card.figure(one).stream()))
                .mapToDouble(Figure::getValue)
                .reduce(0.01, Math::max);
    }

    private Chart map(String title, String unit, Optional<Breakdown> found, double max) {
        return found.map(breakdown -> new Heatmap(
                        titleAt(title, breakdown.card()),
                        RELATIONS,
                        ATTRIBUTES,
                        unit,
                        0,
                        max,
                        breakdown.card().step(),
                        Rule.ALL.stream().map(rule -> cell(rule, breakdown)).toList(),
                        frameMeaning()))
                .orElse(Heatmap.empty(title));
    }

    private Heatmap.Cell cell(Rule rule, Breakdown breakdown) {
        Point point = breakdown
                .of(rule)
                .map(reading -> Point.of(reading, Line.targetOf(run(), reading)))
                .orElse(Point.at(0, Double.NaN));
        return new Heatmap.Cell(
                rule.label(),
                point.y(),
                point.low(),
                point.high(),
                run().heldOut().contains(rule),
                point.target());
    }

    private Chart emergence(String title) {
        List<Heatmap.Cell> cells = Rule.ALL.stream()
                .map(rule -> new Heatmap.Cell(
                        rule.label(),
                        run().finding(BuiltIn.EMERGENCE, BuiltIn.C3.with(BuiltIn.RULE, rule.id()))
                                .map(Finding::getStep)
                                .filter(found -> found <= step)
                                .map(Long::doubleValue)
                                .orElse(Double.NaN),
                        Double.NaN,
                        Double.NaN,
                        run().heldOut().contains(rule),
                        null))
                .toList();
        return cells.stream().allMatch(cell -> Double.isNaN(cell.value()))
                ? Heatmap.empty(title)
                : new Heatmap(
                        title,
                        RELATIONS,
                        ATTRIBUTES,
                        "step",
                        0,
                        (double) run().steps(),
                        Math.min(step, run().status().step()),
                        cells,
                        frameMeaning());
    }

    private String frameMeaning() {
        return run().heldOut().isEmpty() ? "" : "held out";
    }

    /** Both figures are of one checkpoint: the last that has the rarer. */
    private Chart scatter(String title, String unit, Metric other) {
        Optional<Breakdown> across = at(other, step);
        Optional<Breakdown> up =
                across.flatMap(found -> at(BuiltIn.C3, found.card().step())
                        .filter(c3 -> c3.card().step() == found.card().step()));
        Function<RuleSet, List<Point>> dots = rules -> rules.rules().stream()
                .flatMap(rule -> across
                        .flatMap(found -> found.of(rule))
                        .flatMap(x -> up.flatMap(found -> found.of(rule))
                                .map(y -> Point.of(y, Line.targetOf(run(), y))
                                        .withX(x.value())
                                        .labelled(rule.label())))
                        .stream())
                .toList();
        String correlation = up.flatMap(found -> run().finding(BuiltIn.CORRELATION, BuiltIn.correlationWith(other))
                        .filter(finding -> finding.getStep() == found.card().step()))
                .map(finding -> String.format(Locale.ROOT, ", r = %.2f", finding.getValue()))
                .orElse("");
        return new Plot(
                up.map(found -> titleAt(title, found.card()) + correlation).orElse(title),
                Plot.Axis.linear(unit),
                Plot.Axis.linear("C3 frequency"),
                List.of(
                        new Series("trained", 0, 0, Series.Style.DOTS, dots.apply(run().trained())),
                        new Series("held-out", 1, 0, Series.Style.DOTS, dots.apply(run().heldOut()))));
    }

    static String titleAt(String title, Scorecard card) {
        return title + ", step " + card.step() + (card.isFinal() ? "" : " (unfinished)");
    }
}
