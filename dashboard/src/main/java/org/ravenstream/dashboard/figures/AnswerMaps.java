package org.ravenstream.dashboard.figures;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;

/** One run's accuracy and codes by rule, at the last checkpoint up to a step. */
record AnswerMaps(Selection.Member member, long step) {
    private static final int CODES_SHOWN = 64;

    Stream<Panel> panels() {
        String codes = " Of the " + CODES_SHOWN + " most used codes; the exported metrics have all.";
        String noCodes = "Nothing is scored up to this checkpoint, or the model has no codes.";
        return Stream.of(
                member.panel(
                        "rules-accuracy",
                        "accuracy by rule",
                        "Right answers to the puzzles that have each rule, among others.",
                        "Nothing is scored up to this checkpoint.",
                        map(BuiltIn.ACCURACY, this::accuracy)),
                member.panel(
                        "codes-rules",
                        "code usage by rule",
                        "How often each code stands in the first two rows' rule." + codes,
                        noCodes,
                        map(BuiltIn.CODE_USAGE, (title, usage) -> usage(title, usage, BuiltIn.RULE, naturalOrder()))),
                member.panel(
                        "codes-positions",
                        "code usage by position",
                        "The same for each place in the string of codes." + codes,
                        noCodes,
                        map(
                                BuiltIn.CODE_USAGE,
                                (title, usage) ->
                                        usage(title, usage, BuiltIn.POSITION, comparingInt(String::length)))));
    }

    private Function<String, Chart> map(Metric metric, BiFunction<String, Breakdown, Chart> chart) {
        Split split = AnswerCurves.shownSplit(List.of(member.run()));
        return title -> Breakdown.upTo(step, member.run(), BuiltIn.on(split, metric))
                .map(found -> chart.apply(found.titled(title + ", " + split.label()), found))
                .orElse(Heatmap.empty(title));
    }

    private Chart accuracy(String title, Breakdown accuracy) {
        List<String> rules = accuracy.parts(BuiltIn.RULE);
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
                .map(rule -> Heatmap.Cell.of(
                        rule, accuracy.part(BuiltIn.RULE, rule).map(part -> Line.point(member.run(), part)), false))
                .toList();
        Plot.Axis x = new Plot.Axis("relation", false, relations);
        Plot.Axis y = new Plot.Axis("attribute", false, attributes);
        return new Heatmap(title, x, y, "share of answers", 0, 1, accuracy.step(), cells, "");
    }

    private Chart usage(String title, Breakdown usage, String key, Comparator<String> order) {
        List<Long> overall =
                usage.whole().map(whole -> whole.figure().getBins()).orElse(List.of());
        List<Integer> codes = IntStream.range(0, overall.size())
                .boxed()
                .filter(code -> overall.get(code) > 0)
                .sorted(Comparator.comparing(overall::get).reversed())
                .limit(CODES_SHOWN)
                .toList();
        List<String> rows = usage.parts(key).stream().sorted(order).toList();
        List<Heatmap.Cell> cells = new ArrayList<>();
        for (String row : rows) {
            Reading part = usage.part(key, row).orElseThrow();
            codes.forEach(code -> cells.add(new Heatmap.Cell(
                    key + " " + row + ", code " + code,
                    part.figure().getBins().get(code) / part.value(),
                    Double.NaN,
                    Double.NaN,
                    false,
                    Targets.ofCode(member.run(), part, code))));
        }
        Plot.Axis x = new Plot.Axis("code, the most used first", false, Lists.transform(codes, String::valueOf));
        double max = cells.stream().mapToDouble(Heatmap.Cell::value).max().orElse(1);
        return new Heatmap(
                title, x, new Plot.Axis(key, false, rows), "share of codes", 0, max, usage.step(), cells, "");
    }
}
