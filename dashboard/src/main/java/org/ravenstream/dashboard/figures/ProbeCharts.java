package org.ravenstream.dashboard.figures;

import com.google.common.collect.Lists;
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
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.ProbeReading;

/** What one run's linear probes show, at its last probed checkpoint up to a step. */
record ProbeCharts(Selection.Member member, long step, ShardFinder finder) {
    private static final String LAYER = "layer";
    private static final String TIME = "time";
    private static final String SIZE = "size";
    private static final String REDUCTION = "reduction";
    private static final String MORE =
            "To ask for more: raven replay RUN --step last --recipe probe:KEY=A,B with the key layers, time or sizes.";
    private static final Duration PATIENCE = Duration.ofSeconds(10);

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
        return member.panel(kind, title, note, MORE, chart);
    }

    /** The most accurate of the classifiers with the largest training set. */
    private Optional<Breakdown> best() {
        return Breakdown.probesUpTo(step, member.run()).stream()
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
        Optional<Breakdown> best = best();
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
