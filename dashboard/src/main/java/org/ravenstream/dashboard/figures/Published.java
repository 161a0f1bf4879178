package org.ravenstream.dashboard.figures;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.view.RunView;

/** The paper's figures for its own models, after a million steps on 4000 matrices of each rule. */
public final class Published {
    public static final Metric HELD_OUT_COMPLETION = BuiltIn.onHeldOutRules(BuiltIn.COMPLETION);
    public static final Metric TRAINED_COMPLETION = BuiltIn.onTrainedRules(BuiltIn.COMPLETION);
    public static final Metric COPIED_PANELS = BuiltIn.copies(CopyLevel.PANEL, Split.TRAIN);

    private record Entry(String model, RuleSet heldOut, Metric metric, double value) {}

    private static final List<Metric> OF_SAMPLES =
            List.of(BuiltIn.VALID, BuiltIn.C3, BuiltIn.C23, BuiltIn.VALID, BuiltIn.C3, BuiltIn.C23, COPIED_PANELS);
    private static final List<Metric> OF_COMPLETIONS =
            List.of(BuiltIn.COMPLETION, TRAINED_COMPLETION, HELD_OUT_COMPLETION);
    private static final List<Metric> OF_PROBES = List.of(BuiltIn.PROBE);

    private static final List<Entry> ENTRIES = Stream.of(
                    // Table 1 (valid, C3, C23 on 35 rules), Table 3 (the same on 40) and Table 2 (copied panels, on
                    // 40).
                    row(OF_SAMPLES, "edm-x1", .647, .259, .493, .642, .233, .467, .359),
                    row(OF_SAMPLES, "edm-x2", .714, .446, .663, .736, .480, .690, .372),
                    row(OF_SAMPLES, "edm-x3", .704, .410, .648, .723, .458, .681, .373),
                    row(OF_SAMPLES, "dit-s1", .748, .585, .720, .754, .603, .726, .351),
                    row(OF_SAMPLES, "dit-b1", .758, .590, .733, .765, .611, .743, .343),
                    row(OF_SAMPLES, "sit-s1", .844, .709, .835, .846, .722, .843, .380),
                    row(OF_SAMPLES, "sit-b1", .781, .572, .748, .792, .611, .768, .373),
                    row(OF_SAMPLES, "gpt2-s", .444, .143, .286),
                    row(OF_SAMPLES, "gpt2-b", .519, .234, .389),
                    row(OF_SAMPLES, "gpt2-m", .624, .345, .536),
                    // Table 4.
                    row(OF_SAMPLES, "dit-s3", .659, .334, .554),
                    row(OF_SAMPLES, "dit-b3", .643, .241, .499),
                    row(OF_COMPLETIONS, "dit-s1", .452, .495, .148),
                    row(OF_COMPLETIONS, "gpt2-m", .624, .704, .062),
                    row(OF_PROBES, "dit-s1", .9978),
                    row(OF_PROBES, "sit-s1", .996),
                    row(OF_PROBES, "edm-x2", .939))
            .flatMap(entries -> entries)
            .toList();

    private Published() {}

    /** The paper's figure for a run's model and held-out rules, if it trains on as much data as the paper's did. */
    public static Optional<Double> beside(RunView run, Metric metric) {
        if (metric.equals(BuiltIn.TEST_ACCURACY)) {
            return PublishedAccuracy.beside(run);
        }
        return ENTRIES.stream()
                .filter(entry -> entry.model().equals(run.model())
                        && entry.heldOut().equals(run.heldOut())
                        && entry.heldOut().complement().equals(run.trained())
                        && entry.metric().equals(metric)
                        && String.valueOf(MatrixSpec.DEFAULT.perRule())
                                .equals(run.settings().get("per-rule")))
                .map(Entry::value)
                .findFirst();
    }

    /** The best of the paper's models that trained on 35 rules. */
    public static Optional<Double> best(Metric metric) {
        return ENTRIES.stream()
                .filter(entry -> entry.heldOut().equals(RuleSet.DEFAULT_HELD_OUT)
                        && entry.metric().equals(metric))
                .map(Entry::value)
                .max(Double::compare);
    }

    /** Lines for chance, and for the paper's figure: that of the runs' own model if they share one, or else its best. */
    static List<Plot.Guide> references(List<RunView> runs, Metric metric) {
        List<Optional<Double>> own =
                runs.stream().map(run -> beside(run, metric)).distinct().toList();
        Optional<Plot.Guide> paper = own.size() == 1 && own.get(0).isPresent()
                ? own.get(0)
                        .map(value ->
                                new Plot.Guide("the paper's " + runs.get(0).model(), value))
                : best(metric).map(value -> new Plot.Guide("the paper's best", value));
        return Stream.concat(
                        Stream.ofNullable(BuiltIn.CHANCE.get(metric)).map(value -> new Plot.Guide("chance", value)),
                        paper.stream())
                .toList();
    }

    /** The first three columns are of training on 35 rules, and any others of training on all 40. */
    private static Stream<Entry> row(List<Metric> columns, String model, double... values) {
        return IntStream.range(0, values.length)
                .mapToObj(i ->
                        new Entry(model, i < 3 ? RuleSet.DEFAULT_HELD_OUT : RuleSet.NONE, columns.get(i), values[i]));
    }
}
