package org.ravenstream.dashboard.figures;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.dashboard.advice.Advice;
import org.ravenstream.dashboard.advice.Replays;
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
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Figure;

/** One run's figures for each of the 40 rules, at the last checkpoint up to a step. */
record ByRule(Selection.Member member, long step) {
    private static final Plot.Axis RELATIONS = new Plot.Axis(
            "relation", false, List.of("const", "-2", "-1", "+1", "+2", "sum", "diff", "xor", "or", "and"));
    private static final Plot.Axis ATTRIBUTES =
            new Plot.Axis("attribute", false, List.of("shape", "size", "colour", "number, position"));
    private static final String NOT_YET = "Nothing is scored up to this checkpoint.";

    Stream<Panel> panels() {
        List<Panel> panels = Lists.newArrayList(
                panel(
                        Task.GENERATE,
                        "rules-c3",
                        "C3 by rule",
                        "Matrices that are consistent by each rule.",
                        title -> map(title, "share of matrices", at(BuiltIn.C3), highest(BuiltIn.C3))),
                panel(
                        Task.COMPLETE,
                        "rules-completion",
                        "completion by rule",
                        "Right answers to each rule's puzzles.",
                        title -> map(title, "share of answers", at(BuiltIn.COMPLETION), 1)),
                panel(
                        Task.GENERATE,
                        "rules-rows",
                        "rows by rule",
                        "Rows that follow each rule.",
                        title -> map(title, "share of rows", at(BuiltIn.ROWS), highest(BuiltIn.ROWS))),
                member.panel(
                        "rules-emergence",
                        "when each rule emerges",
                        "The first checkpoint whose C3 by the rule is clearly above the untrained model's. A dash means not yet, or too few samples to tell.",
                        "No rule has emerged yet.",
                        this::emergence),
                panel(
                        Task.COMPLETE,
                        "c3-completion",
                        "generation against completion",
                        "Each dot is a rule. The paper's DiT has a correlation of 0.84.",
                        title -> scatter(title, "completion", BuiltIn.COMPLETION)),
                panel(
                        Task.GENERATE,
                        "c3-overlap",
                        "generation against panel overlap",
                        "Overlap is how often a rule's unseen panels are in the training split. The paper's DiT has 0.92.",
                        title -> scatter(title, "panel overlap", BuiltIn.overlap(CopyLevel.PANEL))));
        if (!run().plan().recipes(Task.PROBE).isEmpty()) {
            panels.add(panel(
                    Task.PROBE,
                    "rules-probe",
                    "probe by rule",
                    "The accuracy of the best layer's classifier on each rule.",
                    title -> map(title, "accuracy", bestProbe(), 1)));
        }
        return panels.stream();
    }

    private RunView run() {
        return member.run();
    }

    private Panel panel(Task task, String kind, String title, String note, Function<String, Chart> chart) {
        Advice whenEmpty =
                run().plan().recipes(task).isEmpty() ? Replays.toDraw(task, List.of(run())) : new Advice(NOT_YET);
        return member.panel(kind, title, note, whenEmpty, chart);
    }

    private Optional<Breakdown> at(Metric metric) {
        return Breakdown.upTo(step, run(), metric);
    }

    /** Only a probe's largest training set is broken down, and the most accurate classifier may be another. */
    private Optional<Breakdown> bestProbe() {
        return Breakdown.probesUpTo(step, run()).stream()
                .filter(probe -> probe.part(BuiltIn.RULE, 0).isPresent())
                .max(Comparator.comparing(probe -> probe.whole().orElseThrow().value()));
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
        if (found.isEmpty()) {
            return Heatmap.empty(title);
        }
        List<Heatmap.Cell> cells = Rule.ALL.stream()
                .map(rule -> Heatmap.Cell.of(
                        rule.label(), pointOf(rule, found), run().heldOut().contains(rule)))
                .toList();
        return heatmap(found.get().titled(title), unit, max, found.get().step(), cells);
    }

    private Optional<Point> pointOf(Rule rule, Optional<Breakdown> found) {
        return found.flatMap(figure -> figure.part(BuiltIn.RULE, rule.id())).map(part -> Line.point(run(), part));
    }

    private Chart emergence(String title) {
        List<Heatmap.Cell> cells = Rule.ALL.stream()
                .map(rule -> new Heatmap.Cell(
                        rule.label(),
                        run().finding(BuiltIn.EMERGENCE, BuiltIn.C3.with(BuiltIn.RULE, rule.id()))
                                .filter(finding -> finding.getStep() <= step)
                                .map(finding -> (double) finding.getStep())
                                .orElse(Double.NaN),
                        run().heldOut().contains(rule)))
                .toList();
        return cells.stream().allMatch(cell -> Double.isNaN(cell.value()))
                ? Heatmap.empty(title)
                : heatmap(
                        title,
                        "step",
                        (double) run().steps(),
                        Math.min(step, run().status().step()),
                        cells);
    }

    private Heatmap heatmap(String title, String unit, double max, long at, List<Heatmap.Cell> cells) {
        String frameMeaning = run().heldOut().isEmpty() ? "" : "held out";
        return new Heatmap(title, RELATIONS, ATTRIBUTES, unit, 0, max, at, cells, frameMeaning);
    }

    /** Both figures are of one checkpoint: the last that has the rarer. */
    private Chart scatter(String title, String unit, Metric other) {
        Optional<Breakdown> across = at(other);
        Optional<Breakdown> up = across.map(found -> run().history(BuiltIn.C3).get(found.step()))
                .map(card -> new Breakdown(card, BuiltIn.C3));
        Function<RuleSet, List<Point>> dots =
                rules -> rules.rules().stream()
                        .flatMap(rule -> pointOf(rule, across)
                                .flatMap(x -> pointOf(rule, up)
                                        .map(y -> y.withX(x.y()).labelled(rule.label())))
                                .stream())
                        .toList();
        String correlation = up.flatMap(found -> run().finding(BuiltIn.CORRELATION, BuiltIn.correlationWith(other))
                        .filter(finding -> finding.getStep() == found.step()))
                .map(finding -> String.format(Locale.ROOT, ", r = %.2f", finding.getValue()))
                .orElse("");
        return new Plot(
                up.map(found -> found.titled(title) + correlation).orElse(title),
                Plot.Axis.linear(unit),
                Plot.Axis.linear("C3 frequency"),
                List.of(
                        new Series("trained", 0, 0, Series.Style.DOTS, dots.apply(run().trained())),
                        new Series("held-out", 1, 0, Series.Style.DOTS, dots.apply(run().heldOut()))));
    }
}
