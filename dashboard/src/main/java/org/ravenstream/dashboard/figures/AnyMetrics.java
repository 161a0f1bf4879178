package org.ravenstream.dashboard.figures;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Recipe;

/** A chart for whatever is on the {@code metrics} topic: one for each evaluator, task, name and set of label keys. */
record AnyMetrics(Selection selection) {
    private static final int MAX_CHARTS = 200;
    private static final int MAX_LINES = 40;

    private record Family(String evaluator, String task, String name, Set<String> keys) {
        String title() {
            return name + (keys.isEmpty() ? "" : " by " + String.join(", ", keys));
        }
    }

    /** The built-in evaluators' figures, or all others. */
    Stream<Panel> panels(boolean builtIn) {
        Multimap<Family, Metric> families = LinkedHashMultimap.create();
        for (RunView run : selection.runs()) {
            for (Scorecards.Source source : run.cards().sources()) {
                if (BuiltIn.EVALUATORS.contains(source.evaluator()) == builtIn) {
                    // Checkpoints mostly share one list of metrics.
                    Set<List<Metric>> seen = Sets.newIdentityHashSet();
                    run.cards().history(source.recipe(), source.evaluator()).values().stream()
                            .filter(card -> seen.add(card.metrics()))
                            .forEach(card -> collect(card, builtIn, families));
                }
            }
        }
        return families.keySet().stream().limit(MAX_CHARTS).map(family -> panel(family, families.get(family)));
    }

    /** Built-in probes, single rules and code usage have views of their own. */
    private static void collect(Scorecard card, boolean builtIn, Multimap<Family, Metric> families) {
        Metrics header = card.header();
        for (Metric metric : card.metrics()) {
            if (!builtIn
                    || !(card.isBaseline(metric)
                            || metric.labels().containsKey(BuiltIn.RULE)
                            || metric.name().equals(BuiltIn.CODE_USAGE.name())
                            || header.getTask().equals(Task.PROBE.label()))) {
                families.put(
                        new Family(
                                header.getEvaluator(),
                                header.getTask(),
                                metric.name(),
                                metric.labels().keySet()),
                        metric);
            }
        }
    }

    private Panel panel(Family family, Collection<Metric> metrics) {
        List<Line> lines = metrics.stream()
                .limit(MAX_LINES)
                .map(metric -> new Line(Formats.pairs(metric.labels()), metric, run -> points(run, family, metric)))
                .toList();
        String note = "From the evaluator " + family.evaluator() + ", on the task " + family.task() + "."
                + (metrics.size() > MAX_LINES
                        ? " The first " + MAX_LINES + " of " + metrics.size() + " lines; the exported metrics have all."
                        : "");
        return new Panel(
                family.name(),
                String.join(" ", family.evaluator(), family.task(), String.join(" ", family.keys()))
                        .strip(),
                family.title(),
                note,
                "It has no values yet.",
                new Histories(selection).plot(family.name(), lines, List.of()));
    }

    /** By the run's first recipe that has the figure. Other writers may name a recipe that the run lacks. */
    private static List<Point> points(RunView run, Family family, Metric metric) {
        return Stream.concat(
                        run.plan().recipes().stream().map(Recipe::getId),
                        run.cards().sources().stream().map(Scorecards.Source::recipe))
                .filter(recipe -> run.cards().history(recipe, family.evaluator()).values().stream()
                        .limit(1)
                        .anyMatch(card -> card.header().getTask().equals(family.task())))
                .map(recipe -> run.cards().readings(recipe, family.evaluator(), metric))
                .filter(readings -> !readings.isEmpty())
                .findFirst()
                .map(readings -> Line.points(run, readings))
                .orElse(List.of());
    }
}
