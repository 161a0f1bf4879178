package org.ravenstream.runs.metrics;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.events.Metrics;

/**
 * All figures of one run. Where an evaluator has several versions, only {@link #all} shows the older ones. Immutable.
 *
 * <p>A new version of a built-in evaluator keeps its figures' names, so the older stands wherever the newer is not yet final.
 */
public final class Scorecards {
    private static final Comparator<Metrics> ORDER = Comparator.comparing(
                    (Metrics metrics) -> metrics.getMean() != null)
            .thenComparing(Metrics::getStep)
            .thenComparing(Metrics::getRecipe, Comparator.reverseOrder())
            .thenComparing(Metrics::getEvaluator)
            .thenComparing(Metrics::getVersion);

    /** One evaluator's view of one recipe. */
    public record Source(String recipe, String evaluator) {}

    private final List<Scorecard> all;
    private final Map<Source, NavigableMap<Long, Scorecard>> histories = new LinkedHashMap<>();
    private final Map<Source, Scorecard> means = new HashMap<>();

    public Scorecards(Collection<Scorecard> cards) {
        all = cards.stream()
                .sorted(Comparator.comparing(Scorecard::header, ORDER))
                .toList();
        Map<String, Integer> versions = new HashMap<>();
        all.forEach(card ->
                versions.merge(card.header().getEvaluator(), card.header().getVersion(), Math::max));
        for (Scorecard card : all) {
            Metrics header = card.header();
            Source source = new Source(header.getRecipe(), header.getEvaluator());
            if (!Objects.equals(header.getVersion(), versions.get(header.getEvaluator()))
                    && !BuiltIn.EVALUATORS.contains(header.getEvaluator())) {
                continue;
            }
            if (header.getMean() == null) {
                histories
                        .computeIfAbsent(source, unused -> new TreeMap<>())
                        .merge(card.step(), card, Scorecards::fuller);
            } else {
                means.merge(source, card, Scorecards::fuller);
            }
        }
    }

    private static Scorecard fuller(Scorecard one, Scorecard other) {
        return Collections.max(
                List.of(one, other),
                Comparator.comparing(Scorecard::step)
                        .thenComparing(card ->
                                card.header().getMean() == null ? card.header().getShards() : 0)
                        .thenComparing(card -> card.header().getVersion()));
    }

    /** Whether another version of its evaluator stands in a card's place. */
    public boolean isSuperseded(Scorecard card) {
        Metrics header = card.header();
        Optional<Scorecard> standing = header.getMean() == null
                ? at(header.getRecipe(), header.getEvaluator(), card.step())
                : mean(header.getRecipe(), header.getEvaluator());
        return standing.filter(other -> other.header().getVersion() == header.getVersion())
                .isEmpty();
    }

    /** By step, with the means last. */
    public List<Scorecard> all() {
        return all;
    }

    public Set<Source> sources() {
        return Collections.unmodifiableSet(histories.keySet());
    }

    public NavigableMap<Long, Scorecard> history(String recipe, String evaluator) {
        return Collections.unmodifiableNavigableMap(
                histories.getOrDefault(new Source(recipe, evaluator), Collections.emptyNavigableMap()));
    }

    public Optional<Scorecard> at(String recipe, String evaluator, long step) {
        return Optional.ofNullable(history(recipe, evaluator).get(step));
    }

    /** The mean over the last checkpoints. */
    public Optional<Scorecard> mean(String recipe, String evaluator) {
        return Optional.ofNullable(means.get(new Source(recipe, evaluator)));
    }

    /** One figure through the checkpoints, by step. */
    public List<Reading> readings(String recipe, String evaluator, Metric metric) {
        return history(recipe, evaluator).values().stream()
                .flatMap(
                        card -> card
                                .figure(metric)
                                .map(figure -> new Reading(recipe, card.step(), figure, card.isFinal()))
                                .stream())
                .toList();
    }
}
