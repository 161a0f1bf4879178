package org.ravenstream.dashboard.figures;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.puzzles.rules.Attribute;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.ProbeReading;

/** What one run's linear probes show, at its last probed checkpoint up to a step. */
record Probing(Selection.Member member, long step, ShardFinder finder) {
    private static final String LAYER = "layer";
    private static final String TIME = "time";
    private static final String SIZE = "size";
    private static final String REDUCTION = "reduction";
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** One classifier's accuracy on all rules. */
    private record Result(Scorecard card, Figure figure) {
        String label(String key) {
            return figure.getLabels().getOrDefault(key, "");
        }
    }

    /** Every probing recipe's figures at the last step that has any. */
    static List<Scorecard> cardsUpTo(RunView run, long step) {
        List<Scorecard> newest = run.plan().recipes(Task.PROBE).stream()
                .flatMap(recipe -> Stream.ofNullable(
                        run.cards().history(recipe.getId(), BuiltIn.CONSISTENCY).floorEntry(step)))
                .map(Map.Entry::getValue)
                .toList();
        long last = newest.stream().mapToLong(Scorecard::step).max().orElse(0);
        return newest.stream().filter(card -> card.step() == last).toList();
    }

    Stream<Panel> panels() {
        if (member.run().plan().recipes(Task.PROBE).isEmpty()) {
            return Stream.empty();
        }
        return Stream.of(
                panel(
                        "probe-layers",
                        "probes by layer",
                        "With the largest training set.",
                        title -> against(title, LAYER, Set.of(TIME, REDUCTION))),
                panel(
                        "probe-times",
                        "probes by time input",
                        "With the best reduction and the largest training set.",
                        title -> against(title, TIME, Set.of(LAYER))),
                panel(
                        "probe-sizes",
                        "probes by matrices for each rule",
                        "With the best reduction and time input.",
                        title -> against(title, SIZE, Set.of(LAYER))),
                panel(
                        "probe-map",
                        "map of the features",
                        "UMAP of test matrices in the best layer, by the attribute of their rule.",
                        this::map),
                panel(
                        "probe-similarity",
                        "similarity of rules",
                        "The cosine of each pair of rules' mean features, in the best layer.",
                        this::similarity));
    }

    private Panel panel(String kind, String title, String note, Function<String, Chart> chart) {
        return new Panel(
                kind,
                member.label(),
                member.label() + ": " + title,
                note,
                "To ask for more: raven replay RUN --step last --recipe probe:KEY=A,B with the key layers, time or sizes.",
                chart);
    }

    private List<Result> results() {
        return cardsUpTo(member.run(), step).stream()
                .flatMap(card -> card.metrics().stream()
                        .filter(BuiltIn::isProbeOfAllRules)
                        .map(metric -> new Result(card, card.figure(metric).orElseThrow())))
                .toList();
    }

    /** The most accurate of those with the largest training set. */
    private Optional<Result> best() {
        return results().stream()
                .max(Comparator.comparing((Result result) -> Integer.valueOf(result.label(SIZE)))
                        .thenComparing(result -> result.figure().getValue()));
    }

    /** A line for each value of some labels, with all the others as in the best classifier. */
    private Chart against(String title, String across, Set<String> lineKeys) {
        List<Result> shown = best().stream()
                .flatMap(best -> results().stream()
                        .filter(result -> best.figure().getLabels().keySet().stream()
                                .allMatch(key -> key.equals(across)
                                        || lineKeys.contains(key)
                                        || result.label(key).equals(best.label(key)))))
                .toList();
        Stream<String> values = shown.stream()
                .map(result -> result.label(across))
                .filter(value -> !value.isEmpty())
                .distinct();
        List<String> categories =
                (across.equals(LAYER) ? values : values.sorted(Comparator.comparing(Double::valueOf))).toList();
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        for (Result result : categories.size() > 1 ? shown : List.<Result>of()) {
            lines.computeIfAbsent(
                            Formats.pairs(Maps.filterKeys(result.figure().getLabels(), lineKeys::contains)),
                            unused -> new ArrayList<>())
                    .add(Point.of(new Reading("", result.card().step(), result.figure(), true), null)
                            .withX(categories.indexOf(result.label(across))));
        }
        List<Series> series = new ArrayList<>();
        lines.forEach((label, points) -> series.add(new Series(
                label,
                series.size(),
                series.size() / 8,
                Series.Style.MARKED,
                points.stream().sorted(Comparator.comparingDouble(Point::x)).toList())));
        return new Plot(
                shown.isEmpty() ? title : ByRule.titleAt(title, shown.get(0).card()),
                new Plot.Axis(across, false, categories),
                Plot.Axis.linear("accuracy"),
                series,
                List.of(new Plot.Guide("chance", 1.0 / Rule.COUNT)),
                List.of());
    }

    private Optional<ProbeReading> readingOf(Result result) {
        Scorecard card = result.card();
        return finder
                .find(
                        Topics.PROBES,
                        new JobId(member.run().id(), card.header().getRecipe(), card.step(), 0),
                        card.time(),
                        PATIENCE)
                .stream()
                .flatMap(probes -> probes.getReadings().stream())
                .filter(reading -> reading.getLayer().equals(result.label(LAYER))
                        && reading.getReduction().equals(result.label(REDUCTION)))
                .findFirst();
    }

    private Chart map(String title) {
        Optional<Result> best = best();
        List<Float> xy =
                best.flatMap(this::readingOf).map(ProbeReading::getEmbedding).orElse(List.of());
        List<Series> series = new ArrayList<>();
        for (Attribute attribute : Attribute.values()) {
            series.add(new Series(
                    attribute.label(),
                    series.size(),
                    0,
                    Series.Style.DOTS,
                    IntStream.range(0, xy.size() / 2)
                            .filter(i -> Rule.ALL.get(i % Rule.COUNT).attribute() == attribute)
                            .mapToObj(i -> Point.at(best.orElseThrow().card().step(), xy.get(2 * i + 1))
                                    .withX(xy.get(2 * i))
                                    .labelled(Rule.ALL.get(i % Rule.COUNT).label()))
                            .toList()));
        }
        return new Plot(
                best.map(result -> titleOf(title, result)).orElse(title),
                Plot.Axis.linear("UMAP 1"),
                Plot.Axis.linear("UMAP 2"),
                series);
    }

    private Chart similarity(String title) {
        Plot.Axis rules = new Plot.Axis(
                "rule",
                false,
                Rule.ALL.stream().map(rule -> String.valueOf(rule.id())).toList());
        return best().flatMap(best -> readingOf(best)
                        .map(ProbeReading::getSimilarity)
                        .filter(values -> values.size() == Rule.COUNT * Rule.COUNT)
                        .map(values -> new Heatmap(
                                titleOf(title, best),
                                rules,
                                rules,
                                "cosine",
                                -1,
                                1,
                                best.card().step(),
                                IntStream.range(0, values.size())
                                        .mapToObj(i -> new Heatmap.Cell(
                                                Rule.ALL.get(i / Rule.COUNT).label() + " and "
                                                        + Rule.ALL
                                                                .get(i % Rule.COUNT)
                                                                .label(),
                                                values.get(i),
                                                Double.NaN,
                                                Double.NaN,
                                                false,
                                                null))
                                        .toList(),
                                "")))
                .orElse(Heatmap.empty(title));
    }

    private static String titleOf(String title, Result best) {
        return ByRule.titleAt(title + " (layer " + best.label(LAYER) + ")", best.card());
    }
}
