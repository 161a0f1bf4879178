package org.ravenstream.dashboard.figures;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;

/** A figure at one checkpoint, with the parts into which further labels break it down. */
record Breakdown(Scorecard card, Metric metric) {
    /** At a run's last checkpoint up to a step. */
    static Optional<Breakdown> upTo(long step, RunView run, Metric metric) {
        return Optional.ofNullable(run.history(metric).floorEntry(step))
                .map(entry -> new Breakdown(entry.getValue(), metric));
    }

    /** Every classifier's accuracy on all rules, at the last probed checkpoint up to a step. */
    static List<Breakdown> probesUpTo(long step, RunView run) {
        List<Scorecard> newest = run.plan().recipes(Task.PROBE).stream()
                .flatMap(recipe -> Stream.ofNullable(
                        run.cards().history(recipe.getId(), BuiltIn.CONSISTENCY).floorEntry(step)))
                .map(Map.Entry::getValue)
                .toList();
        long last = newest.stream().mapToLong(Scorecard::step).max().orElse(0);
        return newest.stream()
                .filter(card -> card.step() == last)
                .flatMap(card -> card.metrics().stream()
                        .filter(BuiltIn::isProbeOfAllRules)
                        .map(metric -> new Breakdown(card, metric)))
                .toList();
    }

    /** The configurations or regimes that a run's newest answers are broken down by. */
    static List<String> groupsOf(RunView run, Metric accuracy) {
        return upTo(Selection.LAST_STEP, run, accuracy)
                .map(newest -> newest.parts(BuiltIn.GROUP))
                .orElse(List.of());
    }

    long step() {
        return card.step();
    }

    String label(String key) {
        return metric.labels().getOrDefault(key, "");
    }

    Optional<Reading> whole() {
        return card.figure(metric)
                .map(figure -> new Reading(card.header().getRecipe(), step(), figure, card.isFinal()));
    }

    Optional<Reading> part(String key, Object value) {
        return new Breakdown(card, metric.with(key, value)).whole();
    }

    /** The values that a further label has. */
    List<String> parts(String key) {
        return card.metrics().stream()
                .filter(own -> own.name().equals(metric.name()))
                .flatMap(own -> Stream.ofNullable(own.labels().get(key)))
                .sorted()
                .toList();
    }

    String titled(String title) {
        return title + ", step " + step() + (card.isFinal() ? "" : " (unfinished)");
    }
}
