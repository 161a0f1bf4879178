package org.ravenstream.runs.metrics;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.pictures.Pictures;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.schemas.Task;

/** The names of the evaluators that runs wait for, and of their figures. */
public final class BuiltIn {
    public static final String CONSISTENCY = "consistency";
    public static final String HELD_OUT = "held-out";
    public static final String MEMORIZATION = "memorization";
    public static final String ACCURACY_EVALUATOR = "accuracy";
    public static final String CODES = "codes";
    public static final List<String> EVALUATORS =
            List.of(CONSISTENCY, HELD_OUT, MEMORIZATION, ACCURACY_EVALUATOR, CODES);

    /** Reads the others' figures, and publishes findings. No run waits for it. */
    public static final String DYNAMICS = "dynamics";

    public static final int DYNAMICS_VERSION = 2;

    public static final String EMERGENCE = "emergence";
    public static final String COPYING_ONSET = "copying-onset";
    public static final String CORRELATION = "correlation";

    /** How many of the last checkpoints a rolling mean covers. */
    public static final int MEAN_WINDOW = 10;

    public static final Metric WELL_FORMED = Metric.named("well-formed");
    public static final Metric WELL_FORMED_MATRICES = Metric.named("well-formed-matrices");
    public static final Metric VALID = Metric.named("valid");
    public static final Metric C2 = Metric.named("c2");
    public static final Metric C3 = Metric.named("c3");
    public static final Metric C3_NOVEL = Metric.named("c3-novel");
    public static final Metric C23 = Metric.named("c23");
    public static final Metric ROWS = Metric.named("rows");
    public static final Metric COMPLETION = Metric.named("completion");
    public static final Metric TRAINED_RULES_SEEN = Metric.named("trained-rules-seen");
    public static final Metric PROBE = Metric.named("probe");
    public static final Metric ACCURACY = Metric.named("accuracy");
    public static final Metric CODE_USAGE = Metric.named("code-usage");
    public static final Metric LIVE_CODES = Metric.named("live-codes");
    public static final Metric PERPLEXITY = Metric.named("perplexity");
    private static final Metric COPIES = Metric.named("copies");
    private static final Metric OVERLAP = Metric.named("control-overlap");

    public static final String RULE = "rule";
    public static final String FAMILY = "family";
    public static final String RULES = "rules";
    public static final String SPLIT = "split";
    public static final String GROUP = "group";
    public static final String POSITION = "position";
    private static final String LEVEL = "level";
    private static final String BASELINE = "baseline";

    public static final Metric VALID_SHUFFLED = VALID.with(BASELINE, "shuffled");

    public static final Metric VALIDATION_ACCURACY = on(Split.VALIDATION, ACCURACY);
    public static final Metric TEST_ACCURACY = on(Split.TEST, ACCURACY);

    private static final Set<String> OF_CODES = Set.of(CODE_USAGE.name(), LIVE_CODES.name(), PERPLEXITY.name());

    /** What uniformly drawn cells or choices score. */
    public static final Map<Metric, Double> CHANCE = Map.of(
            VALID,
            0.169,
            C3,
            0.0003,
            COMPLETION,
            0.024,
            PROBE,
            1.0 / Rule.COUNT,
            VALIDATION_ACCURACY,
            1.0 / Pictures.CANDIDATES,
            TEST_ACCURACY,
            1.0 / Pictures.CANDIDATES);

    private BuiltIn() {}

    /** Those that score every shard about such puzzles. */
    public static List<String> evaluatorsOf(Domain domain) {
        return switch (domain) {
            case MATRICES -> List.of(CONSISTENCY, HELD_OUT, MEMORIZATION);
            case CHOICES -> List.of(ACCURACY_EVALUATOR, CODES);
        };
    }

    public static Metric on(Split split, Metric metric) {
        return metric.with(SPLIT, split.label());
    }

    /** Names the correlation, over rules, of C3 frequency with another figure. */
    public static Metric correlationWith(Metric other) {
        return C3.with("with", other.name());
    }

    public static Metric onHeldOutRules(Metric metric) {
        return metric.with(RULES, "held-out");
    }

    public static Metric onTrainedRules(Metric metric) {
        return metric.with(RULES, "trained");
    }

    /** What uniformly drawn cells score, on the trained or the held-out rules. */
    public static Metric byChance(Metric metric) {
        return metric.with("model", "chance");
    }

    /** What answering with a copy of the eighth panel scores, on one of the figures of completion. */
    public static Metric byCopying(Metric completion) {
        return completion.with(BASELINE, "copy");
    }

    public static Metric copies(CopyLevel level, Split against) {
        return COPIES.with(LEVEL, level.label()).with("against", against.label());
    }

    /** How much of the control split is in the training split. */
    public static Metric overlap(CopyLevel level) {
        return OVERLAP.with(LEVEL, level.label());
    }

    /** Whether a figure is a probe's accuracy on all 40 rules. */
    public static boolean isProbeOfAllRules(Metric metric) {
        return metric.name().equals(PROBE.name())
                && Collections.disjoint(metric.labels().keySet(), List.of(RULE, FAMILY, RULES));
    }

    /** The evaluator that publishes one of these figures. */
    public static String evaluatorOf(Metric metric) {
        if (taskOf(metric) == Task.ANSWER) {
            return OF_CODES.contains(metric.name()) ? CODES : ACCURACY_EVALUATOR;
        }
        if (List.of(COPIES.name(), OVERLAP.name(), C3_NOVEL.name()).contains(metric.name())
                || metric.labels().containsKey(BASELINE)) {
            return MEMORIZATION;
        }
        return metric.labels().containsKey(RULES) ? HELD_OUT : CONSISTENCY;
    }

    /** The task whose results one of these figures counts. */
    public static Task taskOf(Metric metric) {
        if (OF_CODES.contains(metric.name())) {
            return Task.ANSWER;
        }
        return Map.of(COMPLETION.name(), Task.COMPLETE, PROBE.name(), Task.PROBE, ACCURACY.name(), Task.ANSWER)
                .getOrDefault(metric.name(), Task.GENERATE);
    }
}
