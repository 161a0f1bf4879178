package org.ravenstream.dashboard.figures;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.runs.view.RunView;

/** One {@code --panel}: a chart's name, and what differs from the command's flags, as in {@code c3,run=a,ylim=0..1}. */
public record PanelRequest(String name, ListMultimap<String, String> options) {
    private static final List<String> KEYS =
            List.of("run", "title", "xlabel", "ylabel", "xlim", "ylim", "hide", "x", "step");

    /** Only a comma before a key parts the options, since titles and runs' names have commas too. */
    private static final Splitter OPTIONS = Splitter.on(Pattern.compile(",(?=[a-z]+=)"));

    public static List<Chart> charts(List<String> requests, Catalogue catalogue, Trim shared) {
        return requests.stream()
                .flatMap(text -> parse(text).charts(catalogue, shared))
                .toList();
    }

    private static PanelRequest parse(String text) {
        List<String> parts = OPTIONS.splitToList(text);
        ImmutableListMultimap.Builder<String, String> options = ImmutableListMultimap.builder();
        for (String option : parts.subList(1, parts.size())) {
            String key = option.substring(0, option.indexOf('='));
            if (!KEYS.contains(key)) {
                throw new InvalidInputException(
                        "--panel: there is no key '" + key + "'; " + Suggestions.cure(key, KEYS));
            }
            options.put(key, option.substring(key.length() + 1));
        }
        return new PanelRequest(parts.get(0), options.build());
    }

    /** A kind of chart that each run has gives one for each. */
    private Stream<Chart> charts(Catalogue catalogue, Trim shared) {
        Selection all = catalogue.selection().withoutSweepName();
        Selection own = new Selection(
                options.containsKey("run") ? members(all) : all.members(),
                option("x").map(PanelRequest::progression).orElse(all.axis()),
                all.overSeeds(),
                all.smoothing(),
                option("step").map(PanelRequest::step).orElse(all.step()));
        Trim trim = shared.and(
                option("xlim").map(text -> Trim.limits("--panel: xlim", text)),
                option("ylim").map(text -> Trim.limits("--panel: ylim", text)),
                options.get("hide").stream()
                        .flatMap(Splitter.on(',')::splitToStream)
                        .toList());
        return new Catalogue(own, catalogue.finder())
                .named("--panel", List.of(name)).stream().map(panel -> {
                    Chart chart = retitled(trim.applyTo(panel.chart()));
                    panel.require(chart);
                    return chart;
                });
    }

    /** By their labels, or else as the command finds runs. */
    private List<Selection.Member> members(Selection all) {
        return options.get("run").stream()
                .flatMap(given -> {
                    List<RunView> runs = all.members().stream()
                            .filter(member -> member.label().equals(given)
                                    || member.label().startsWith(given + "/"))
                            .map(Selection.Member::run)
                            .toList();
                    List<String> ids = Lists.transform(
                            runs.isEmpty() ? RunView.matching(List.of(given), all.runs()) : runs, RunView::id);
                    return all.members().stream()
                            .filter(member -> ids.contains(member.run().id()));
                })
                .distinct()
                .toList();
    }

    private Chart retitled(Chart chart) {
        String title = option("title").orElse(chart.title());
        if (chart instanceof Plot plot) {
            return new Plot(
                    title,
                    axis("xlabel", plot.x()),
                    axis("ylabel", plot.y()),
                    plot.series(),
                    plot.references(),
                    plot.marks());
        }
        Heatmap map = (Heatmap) chart;
        return new Heatmap(
                title,
                axis("xlabel", map.x()),
                axis("ylabel", map.y()),
                map.unit(),
                map.min(),
                map.max(),
                map.step(),
                map.cells(),
                map.frameMeaning());
    }

    private Plot.Axis axis(String key, Plot.Axis axis) {
        return new Plot.Axis(option(key).orElse(axis.title()), axis.log(), axis.categories(), axis.limits());
    }

    private Optional<String> option(String key) {
        return Lists.reverse(options.get(key)).stream().findFirst();
    }

    private static Selection.Progression progression(String text) {
        return Stream.of(Selection.Progression.values())
                .filter(axis -> axis.name().equals(text.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(
                        () -> new InvalidInputException("--panel: x=" + text + " is no axis; give step, log or time"));
    }

    private static long step(String text) {
        return text.equals("last")
                ? Selection.LAST_STEP
                : Optional.ofNullable(Longs.tryParse(text.replace("_", "")))
                        .filter(step -> step >= 0)
                        .orElseThrow(() -> new InvalidInputException(
                                "--panel: '" + text + "' is not a step; give a number or last"));
    }
}
