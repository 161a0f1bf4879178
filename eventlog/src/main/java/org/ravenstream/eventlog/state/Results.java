package org.ravenstream.eventlog.state;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Progress;

/** The fold of {@code progress} and {@code metrics}: the newest record for each key stands. */
public final class Results {
    private static final Comparator<Progress> CURVE_ORDER =
            Comparator.comparing(Progress::getAttempt).thenComparing(Progress::getStep);

    private final Map<String, NavigableSet<Progress>> progressByRun = new HashMap<>();
    private final Map<String, Map<String, Metrics>> metricsByRun = new HashMap<>();

    public static Results following(LogReader reader) {
        Results results = new Results();
        reader.on(Topics.PROGRESS, results::apply);
        reader.on(Topics.METRICS, results::apply);
        return results;
    }

    public void apply(Progress point) {
        progressByRun
                .computeIfAbsent(point.getRun(), unused -> new TreeSet<>(CURVE_ORDER))
                .add(point);
    }

    public void apply(Metrics metrics) {
        metricsByRun
                .computeIfAbsent(metrics.getRun(), unused -> new HashMap<>())
                .put(Topics.METRICS.key().apply(metrics), metrics);
    }

    /** The run's one training curve, newest point first. */
    public Stream<Progress> curveBackwards(Run run) {
        return progressByRun.getOrDefault(run.id(), Collections.emptyNavigableSet()).descendingSet().stream()
                .filter(run::counts);
    }

    /** The final figures of every recipe and evaluator for one checkpoint. */
    public Stream<Metrics> finalMetrics(Run run, long step) {
        return metricsByRun.getOrDefault(run.id(), Map.of()).values().stream()
                .filter(metrics -> metrics.getStep() == step && metrics.getIsFinal() && metrics.getMean() == null);
    }

    /** By step, with the means last. */
    public List<Metrics> metrics(Run run) {
        return metricsByRun.getOrDefault(run.id(), Map.of()).values().stream()
                .sorted(Comparator.comparing((Metrics metrics) -> metrics.getMean() != null)
                        .thenComparing(Metrics::getStep)
                        .thenComparing(Metrics::getRecipe, Comparator.reverseOrder())
                        .thenComparing(Metrics::getEvaluator))
                .toList();
    }
}
