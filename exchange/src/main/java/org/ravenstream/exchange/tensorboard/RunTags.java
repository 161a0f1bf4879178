package org.ravenstream.exchange.tensorboard;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableLongArray;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.runs.view.ScalarCurve;
import org.ravenstream.schemas.Task;

/** A run's loss, scalars and main figures under TensorBoard's tags, such as {@code raven/generate/c3}. */
record RunTags(RunView run) {
    /** Figures with these labels come by the dozen. */
    private static final List<String> DETAILS = List.of(BuiltIn.RULE, BuiltIn.FAMILY, BuiltIn.POSITION);

    Map<String, ScalarCurve> curves() {
        Map<String, ScalarCurve> curves =
                new LinkedHashMap<>(Map.of("loss", run.curve().asScalar()));
        curves.putAll(run.scalars());
        String group = unusedGroup();
        run.cards().sources().stream()
                .sorted(Comparator.comparing(Scorecards.Source::toString))
                .forEach(source -> addFigures(group, source, curves));
        curves.put(group + BuiltIn.PROBE.name(), curveOf(run.readings(BuiltIn.PROBE)));
        curves.values().removeIf(curve -> curve.size() == 0);
        return curves;
    }

    /** A run that was imported from such an export has scalars in the usual group. */
    private String unusedGroup() {
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? "raven/" : "raven-" + number + "/")
                .filter(group -> run.scalars().keySet().stream().noneMatch(name -> name.startsWith(group)))
                .findFirst()
                .orElseThrow();
    }

    private void addFigures(String group, Scorecards.Source source, Map<String, ScalarCurve> curves) {
        Collection<Scorecard> history =
                run.cards().history(source.recipe(), source.evaluator()).values();
        boolean isBuiltIn = BuiltIn.EVALUATORS.contains(source.evaluator());
        String task = history.stream()
                .map(card -> card.header().getTask())
                .findFirst()
                .orElse("");
        if (isBuiltIn && task.equals(Task.PROBE.label())) {
            return;
        }
        String start = group + task + "/" + (isBuiltIn ? "" : source.evaluator() + "/");
        String end = suffixOf(source.recipe());
        history.stream()
                .flatMap(card -> card.metrics().stream().filter(metric -> isMain(card, metric)))
                .distinct()
                .forEach(metric -> {
                    String tag = start + metric + end;
                    curves.put(
                            curves.containsKey(tag) ? tag + " " + source.evaluator() + " " + source.recipe() : tag,
                            curveOf(run.cards().readings(source.recipe(), source.evaluator(), metric)));
                });
    }

    private static boolean isMain(Scorecard card, Metric metric) {
        return Collections.disjoint(metric.labels().keySet(), DETAILS)
                && card.figure(metric)
                        .filter(figure ->
                                !figure.getBaseline() && figure.getBins().isEmpty())
                        .isPresent();
    }

    /** Other writers may name a recipe that the run lacks. */
    private String suffixOf(String id) {
        return run.plan()
                .recipe(id)
                .map(recipe -> RecipeLabels.further(run.plan()).contains(recipe)
                        ? " (" + RecipeLabels.brief(run.plan(), recipe) + ")"
                        : "")
                .orElse(" (" + id + ")");
    }

    /** TensorBoard could not show that a figure is unfinished. */
    private static ScalarCurve curveOf(List<Reading> readings) {
        List<Reading> finals = readings.stream().filter(Reading::isFinal).toList();
        return new ScalarCurve(
                ImmutableLongArray.copyOf(finals.stream().mapToLong(Reading::step)),
                ImmutableDoubleArray.copyOf(finals.stream().mapToDouble(Reading::value)));
    }
}
