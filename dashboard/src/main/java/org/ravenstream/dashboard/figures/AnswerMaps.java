package org.ravenstream.dashboard.figures;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.schemas.events.Figure;

/** One run's accuracy and codes by rule, at the last checkpoint up to a step. */
record AnswerMaps(Selection.Member member, long step) {
    private static final int CODES_SHOWN = 64;

    Stream<Panel> panels() {
        String codes = " Of the " + CODES_SHOWN + " most used codes; raven export --metrics gives all.";
        String noCodes = "Nothing is scored up to this checkpoint, or the model has no codes.";
        return Stream.of(
                panel(
                        "rules-accuracy",
                        BuiltIn.ACCURACY,
                        "accuracy by rule",
                        "Right answers to the puzzles that have each rule, among others.",
                        "Nothing is scored up to this checkpoint.",
                        this::accuracy),
                panel(
                        "codes-rules",
                        BuiltIn.CODE_USAGE,
                        "code usage by rule",
                        "How often each code stands in the first two rows' rule." + codes,
                        noCodes,
                        (title, card) -> usage(title, card, BuiltIn.RULE, Comparator.naturalOrder())),
                panel(
                        "codes-positions",
                        BuiltIn.CODE_USAGE,
                        "code usage by position",
                        "The same for each place in the string of codes." + codes,
                        noCodes,
                        (title, card) ->
                                usage(title, card, BuiltIn.POSITION, Comparator.comparingInt(String::length))));
    }

    private Panel panel(
            String kind,
            Metric metric,
            String title,
            String note,
            String whenEmpty,
            BiFunction<String, Scorecard, Chart> chart) {
        return new Panel(
                kind,
                member.label(),
                member.label() + ": " + title,
                note,
                whenEmpty,
                heading -> Optional.ofNullable(
                                member.run().history(onSplit(metric)).floorEntry(step))
                        .map(Map.Entry::getValue)
                        .map(card -> chart.apply(ByRule.titleAt(heading + ", " + split().label(), card), card))
                        .orElse(Heatmap.empty(heading)));
    }

    private Chart accuracy(String title, Scorecard card) {
        List<String> rules = Answering.labelsOf(card, BuiltIn.ACCURACY, BuiltIn.RULE);
        List<String> attributes = rules.stream()
                .map(rule -> rule.replaceFirst(" .*", ""))
                .distinct()
                .toList();
        List<String> relations = rules.stream()
                .map(rule -> rule.replaceFirst("^\\S* ", ""))
                .distinct()
                .sorted()
                .toList();
        List<Heatmap.Cell> cells = Lists.cartesianProduct(attributes, relations).stream()
                .map(words -> String.join(" ", words))
                .map(rule -> card.figure(onSplit(BuiltIn.ACCURACY).with(BuiltIn.RULE, rule))
                        .map(figure -> Point.of(
                                new Reading(card.header().getRecipe(), card.step(), figure, card.isFinal()), null))
                        .orElse(Point.at(0, Double.NaN))
                        .labelled(rule))
                .map(point -> new Heatmap.Cell(point.label(), point.y(), point.low(), point.high(), false, null))
                .toList();
        return new Heatmap(
                title,
                new Plot.Axis("relation", false, relations),
                new Plot.Axis("attribute", false, attributes),
                "share of answers",
                0,
                1,
                card.step(),
                cells,
                "");
    }

    private Chart usage(String title, Scorecard card, String key, Comparator<String> order) {
        Metric usage = onSplit(BuiltIn.CODE_USAGE);
        List<Long> overall = card.figure(usage).map(Figure::getBins).orElse(List.of());
        List<Integer> codes = IntStream.range(0, overall.size())
                .boxed()
                .filter(code -> overall.get(code) > 0)
                .sorted(Comparator.comparing(overall::get).reversed())
                .limit(CODES_SHOWN)
                .toList();
        List<String> rows =
                Answering.labelsOf(card, usage, key).stream().sorted(order).toList();
        List<Heatmap.Cell> cells = new ArrayList<>();
        for (String row : rows) {
            Figure figure = card.figure(usage.with(key, row)).orElseThrow();
            codes.forEach(code -> cells.add(new Heatmap.Cell(
                    key + " " + row + ", code " + code,
                    figure.getBins().get(code) / figure.getValue(),
                    Double.NaN,
                    Double.NaN,
                    false,
                    null)));
        }
        return new Heatmap(
                title,
                new Plot.Axis("code, the most used first", false, Lists.transform(codes, String::valueOf)),
                new Plot.Axis(key, false, rows),
                "share of codes",
                0,
                cells.stream().mapToDouble(Heatmap.Cell::value).max().orElse(1),
                card.step(),
                cells,
                "");
    }

    private Split split() {
        return Answering.shownSplit(List.of(member.run()));
    }

    private Metric onSplit(Metric metric) {
        return BuiltIn.on(split(), metric);
    }
}
