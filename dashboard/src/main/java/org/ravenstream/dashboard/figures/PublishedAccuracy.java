package org.ravenstream.dashboard.figures;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.Distractors;
import org.ravenstream.puzzles.iraven.Unseen;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Topics;

/** Published test accuracies on eight-choice puzzles: SRAN's on I-RAVEN, and the ARII paper's on PGM. */
public final class PublishedAccuracy {
    private static final String ALL_SEVEN = "all";

    private static final Map<String, Double> SRAN_BY_CONFIGURATION = Map.ofEntries(
            entry("center", .782),
            entry("2x2", .501),
            entry("3x3", .424),
            entry("left-right", .701),
            entry("up-down", .703),
            entry("out-in-center", .682),
            entry("out-in-grid", .463),
            entry(ALL_SEVEN, .608));

    private static final List<Plot.Guide> OF_ALL_SEVEN = List.of(
            new Plot.Guide("published SRAN", requireNonNull(SRAN_BY_CONFIGURATION.get(ALL_SEVEN))),
            new Plot.Guide("published PredRNet", .972));

    /** By the names of PGM's archives. */
    private static final Map<String, Double> ARII_BY_REGIME = Map.ofEntries(
            entry("neutral", .880),
            entry("interpolation", .720),
            entry("extrapolation", .290),
            entry("attrs.pairs", .500),
            entry("attr.rel.pairs", .641),
            entry("attr.rels", .321),
            entry("attrs.line.type", .160),
            entry("attrs.shape.color", .127));

    /** By regime, model, inferrer, and whether the reasoner has r₂₃. */
    private static final Map<String, Double> ABLATIONS = Map.ofEntries(
            entry("interpolation/arii/classification/true", .624),
            entry("attrs.pairs/arii/classification/true", .377),
            entry("interpolation/arii/generative/false", .695),
            entry("interpolation/sran/none/true", .564),
            entry("attrs.pairs/sran/none/true", .335),
            entry("neutral/sran/none/true", .713),
            entry("interpolation/sran/generative/true", .589),
            entry("attrs.pairs/sran/generative/true", .345));

    private PublishedAccuracy() {}

    /** The figures to beat on a run's puzzles, if it is tested on one configuration or regime, or on all of I-RAVEN. */
    public static List<Plot.Guide> references(RunView run) {
        if (groupOf(run).equals(Optional.of(ALL_SEVEN))) {
            return OF_ALL_SEVEN;
        }
        return groupOf(run).stream()
                .flatMap(group -> Stream.concat(
                        Stream.ofNullable(SRAN_BY_CONFIGURATION.get(group))
                                .map(value -> new Plot.Guide("published SRAN on " + group, value)),
                        Stream.ofNullable(ARII_BY_REGIME.get(group))
                                .map(value -> new Plot.Guide("published ARII on " + group, value))))
                .toList();
    }

    /** The published figure for a run's own model, ablation and puzzles. */
    public static Optional<Double> beside(RunView run) {
        String variant = Topics.key(
                run.model(),
                run.settings().getOrDefault("inferrer", ""),
                run.settings().getOrDefault("reasoner.r23", "true"));
        return groupOf(run).map(group -> {
            if (variant.equals("sran/none/true") && SRAN_BY_CONFIGURATION.containsKey(group)) {
                return SRAN_BY_CONFIGURATION.get(group);
            }
            return variant.equals("arii/generative/true")
                    ? ARII_BY_REGIME.get(group)
                    : ABLATIONS.get(Topics.key(group, variant));
        });
    }

    /** Nothing is published on our own regimes and candidates. */
    private static Optional<String> groupOf(RunView run) {
        if (!run.settings().getOrDefault("data.unseen", Unseen.NOTHING.label()).equals(Unseen.NOTHING.label())
                || !run.settings()
                        .getOrDefault("data.distractors", Distractors.BISECTED.label())
                        .equals(Distractors.BISECTED.label())) {
            return Optional.empty();
        }
        List<String> groups = Breakdown.groupsOf(run, BuiltIn.TEST_ACCURACY);
        if (Stream.of(Configuration.values()).map(Configuration::label).allMatch(groups::contains)) {
            return Optional.of(ALL_SEVEN);
        }
        return groups.size() == 1 ? Optional.of(groups.get(0)) : Optional.empty();
    }
}
