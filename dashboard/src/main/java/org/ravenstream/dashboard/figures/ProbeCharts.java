package org.ravenstream.dashboard.figures;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.advice.Advice;
import org.ravenstream.dashboard.advice.Replays;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.puzzles.rules.Attribute;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.ProbeReading;
import org.ravenstream.schemas.events.Recipe;

/** What one run's linear probes show, at its last probed checkpoint up to a step. */
record ProbeCharts(Selection.Member member, long step, ShardFinder finder) {
    private static final String LAYER = "layer";
    private static final String TIME = "time";
    private static final String SIZE = "size";
    private static final String REDUCTION = "reduction";
    private static final String MAP_SIZE = "map-per-rule";
    private static final String NOT_YET = "No probe is scored up to this checkpoint.";
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    Stream<Panel> panels() {
        if (member.run().plan().recipes(Task.PROBE).isEmpty()) {
            return Stream.empty();
        }
        Optional<Breakdown> best = best();
        return Stream.of(
                member.panel(
                        "probe-layers",
                        "probes by layer",
                        "With the largest training set.",
                        again(best, settings -> settings.remove("layers")),
                        title -> against(title, LAYER, Set.of(TIME, REDUCTION))),
                member.panel(
                        "probe-times",
                        "probes by time input",
                        "With the best reduction and the largest training set.",
                        best.filter(probe -> probe.label(TIME).isEmpty()).isPresent()
                                ? new Advice("This model has no time input.")
                                : again(best, settings -> settings.put(TIME, otherTime(best.orElseThrow()))),
                        title -> against(title, TIME, Set.of(LAYER))),
                member.panel(
                        "probe-sizes",
                        "probes by matrices for each rule",
                        "With the best reduction and time input.",
                        again(best, settings -> settings.put("sizes", otherSize(best.orElseThrow()))),
                        title -> against(title, SIZE, Set.of(LAYER))),
                member.panel(
                        "probe-map",
                        "map of the features",
                        "UMAP of test matrices in the best layer, by the attribute of their rule.",
                        again(best, settings -> settings.put(MAP_SIZE, "10")),
                        this::map),
                member.panel(
                        "probe-similarity",
                        "similarity of rules",
                        "The cosine of each pair of rules' mean features, in the best layer.",
                        NOT_YET,
                        this::similarity));
    }

    /** Suggests a probe that differs in one setting, since only such probes share a chart. */
    private Advice again(Optional<Breakdown> best, Consumer<Map<String, String>> change) {
        if (best.isEmpty()) {
            return new Advice(NOT_YET);
        }
        Map<String, String> settings = new HashMap<>(settingsOf(best.get()));
        change.accept(settings);
        return Replays.toProbe(member.run(), best.get().step(), settings);
    }

    /** Every model allows the times from 0.005 up to one that it has allowed. */
    private static String otherTime(Breakdown probe) {
        double time = Double.parseDouble(probe.label(TIME));
        return Formats.number(time < 0.01 ? 0.1 : time / 2);
    }

    private static String otherSize(Breakdown probe) {
        int size = Integer.parseInt(probe.label(SIZE));
        return String.valueOf(size == 1 ? 2 : Math.max(1, size / 10));
    }

    private Map<String, String> settingsOf(Breakdown probe) {
        return member.run()
                .plan()
                .recipe(probe.card().header().getRecipe())
                .map(Recipe::getSettings)
                .orElse(Map.of());
    }

    private Optional<Breakdown> best() {
        return best(probe -> true);
    }

    /** Of some classifiers, the most accurate of those with the largest training set. */
    private Optional<Breakdown> best(Predicate<Breakdown> among) {
        return Breakdown.probesUpTo(step, member.run()).stream()
                .filter(among)
                .max(Comparator.comparing((Breakdown probe) -> Integer.valueOf(probe.label(SIZE)))
                        .thenComparing(probe -> probe.whole().orElseThrow().value()));
    }

    /** A line for each value of some labels, with all the others as in the best classifier. */
    private Chart against(String title, String across, Set<String> lineKeys) {
        List<Breakdown> shown = best().stream()
                .flatMap(best -> Breakdown.probesUpTo(step, member.run()).stream()
                        .filter(probe -> best.metric().labels().keySet().stream()
                                .allMatch(key -> key.equals(across)
                                        || lineKeys.contains(key)
                                        || probe.label(key).equals(best.label(key)))))
                .toList();
        Stream<String> values = shown.stream()
                .map(probe -> probe.label(across))
                .filter(value -> !value.isEmpty())
                .distinct();
        List<String> categories =
                (across.equals(LAYER) ? values : values.sorted(Comparator.comparing(Double::valueOf))).toList();
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        for (Breakdown probe : categories.size() > 1 ? shown : List.<Breakdown>of()) {
            String line = Formats.pairs(Maps.filterKeys(probe.metric().labels(), lineKeys::contains));
            Point point = Point.of(probe.whole().orElseThrow(), null).withFinal(true);
            lines.computeIfAbsent(line, unused -> new ArrayList<>())
                    .add(point.withX(categories.indexOf(probe.label(across))));
        }
        List<Series> series = new ArrayList<>();
        lines.forEach((label, points) ->
                series.add(Series.marked(label, series.size(), Series.dashFor(series.size()), points)));
        return new Plot(
                shown.isEmpty() ? title : shown.get(0).titled(title),
                new Plot.Axis(across, false, categories),
                Plot.Axis.linear("accuracy"),
                series,
                List.of(new Plot.Guide("chance", 1.0 / Rule.COUNT)),
                List.of());
    }

    private Optional<ProbeReading> readingOf(Breakdown probe) {
        JobId job = new JobId(member.run().id(), probe.card().header().getRecipe(), probe.step(), 0);
        return finder.find(Topics.PROBES, job, probe.card().time(), PATIENCE).stream()
                .flatMap(probes -> probes.getReadings().stream())
                .filter(reading -> reading.getLayer().equals(probe.label(LAYER))
                        && reading.getReduction().equals(probe.label(REDUCTION)))
                .findFirst();
    }

    private Chart map(String title) {
        Optional<Breakdown> best = best(probe -> !"0".equals(settingsOf(probe).get(MAP_SIZE)));
        List<Float> xy =
                best.flatMap(this::readingOf).map(ProbeReading::getEmbedding).orElse(List.of());
        List<Series> series = new ArrayList<>();
        for (Attribute attribute : Attribute.values()) {
            List<Point> dots = IntStream.range(0, xy.size() / 2)
                    .filter(i -> Rule.ALL.get(i % Rule.COUNT).attribute() == attribute)
                    .mapToObj(i -> Point.at(best.orElseThrow().step(), xy.get(2 * i + 1))
                            .withX(xy.get(2 * i))
                            .labelled(Rule.ALL.get(i % Rule.COUNT).label()))
                    .toList();
            series.add(new Series(attribute.label(), series.size(), 0, Series.Style.DOTS, dots));
        }
        return new Plot(
                best.map(probe -> titleOf(title, probe)).orElse(title),
                Plot.Axis.linear("UMAP 1"),
                Plot.Axis.linear("UMAP 2"),
                series);
    }

    private Chart similarity(String title) {
        Optional<Breakdown> best = best();
        List<Float> cosines =
                best.flatMap(this::readingOf).map(ProbeReading::getSimilarity).orElse(List.of());
        if (cosines.size() != Rule.COUNT * Rule.COUNT) {
            return Heatmap.empty(title);
        }
        List<Heatmap.Cell> cells = new ArrayList<>();
        for (Rule row : Rule.ALL) {
            for (Rule column : Rule.ALL) {
                cells.add(new Heatmap.Cell(row.label() + " and " + column.label(), cosines.get(cells.size()), false));
            }
        }
        Plot.Axis rules = new Plot.Axis("rule", false, Lists.transform(Rule.ALL, rule -> String.valueOf(rule.id())));
        Breakdown probe = best.orElseThrow();
        return new Heatmap(titleOf(title, probe), rules, rules, "cosine", -1, 1, probe.step(), cells, "");
    }

    private static String titleOf(String title, Breakdown probe) {
        return probe.titled(title + " (layer " + probe.label(LAYER) + ")");
    }
}
