package org.ravenstream.runs.view;

import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.runs.state.JobPlan;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Finding;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;

/**
 * All that is shown of a run at one moment. Immutable, so any thread may read it.
 *
 * @param request with all later changes
 * @param stored the checkpoints that have their files, as a replay needs them
 * @param thinned the checkpoints whose files have been given up
 * @param heldOut the rules that its test split has and its training split lacks
 * @param parent the present name of the run that it was forked from, if any
 * @param scalars what its training script logged besides the loss, in the order of their names
 * @param revision rises whenever its figures or its request change
 */
public record RunView(
        String id,
        RunRequest request,
        JobPlan plan,
        RunStatus status,
        List<Long> checkpoints,
        List<Long> stored,
        List<Long> thinned,
        long resumedFromStep,
        List<AttemptStart> starts,
        Domain domain,
        RuleSet trained,
        RuleSet heldOut,
        Optional<String> parent,
        String note,
        Curve curve,
        Map<String, ScalarCurve> scalars,
        Scorecards cards,
        List<Finding> findings,
        long revision) {

    public String name() {
        return request.getName();
    }

    public String model() {
        return request.getModel();
    }

    public Map<String, String> settings() {
        return request.getSettings();
    }

    public long steps() {
        return Collections.max(request.getCheckpointSteps());
    }

    /** A built-in figure through the checkpoints, by the run's first recipe for it. For a probe, each step's best. */
    public List<Reading> readings(Metric metric) {
        if (metric.equals(BuiltIn.PROBE)) {
            return bestProbes(plan.recipes(Task.PROBE));
        }
        return plan.firstRecipe(metric).map(recipe -> readings(recipe, metric)).orElse(List.of());
    }

    public List<Reading> readings(Recipe recipe, Metric metric) {
        return cards.readings(recipe.getId(), BuiltIn.evaluatorOf(metric), metric);
    }

    /** The scorecards that hold a built-in figure, by the run's first recipe for it. */
    public NavigableMap<Long, Scorecard> history(Metric metric) {
        return cards.history(plan.firstRecipe(metric).map(Recipe::getId).orElse(""), BuiltIn.evaluatorOf(metric));
    }

    /** The last final reading of {@link #readings(Metric)}. */
    public Optional<Reading> newest(Metric metric) {
        if (metric.equals(BuiltIn.PROBE)) {
            return Streams.findLast(readings(metric).stream());
        }
        return plan.firstRecipe(metric).flatMap(recipe -> newest(recipe, metric));
    }

    public Optional<Reading> newest(Recipe recipe, Metric metric) {
        return cards.history(recipe.getId(), BuiltIn.evaluatorOf(metric)).descendingMap().values().stream()
                .filter(Scorecard::isFinal)
                .findFirst()
                .flatMap(card ->
                        card.figure(metric).map(figure -> new Reading(recipe.getId(), card.step(), figure, true)));
    }

    /** At each step, the most accurate of all these recipes' classifiers. */
    public List<Reading> bestProbes(List<Recipe> recipes) {
        Map<Long, Reading> best = new TreeMap<>();
        for (Recipe recipe : recipes) {
            for (Scorecard card :
                    cards.history(recipe.getId(), BuiltIn.CONSISTENCY).values()) {
                card.metrics().stream()
                        .filter(BuiltIn::isProbeOfAllRules)
                        .flatMap(metric -> card.figure(metric).stream())
                        .forEach(figure -> best.merge(
                                card.step(),
                                new Reading(recipe.getId(), card.step(), figure, card.isFinal()),
                                (one, other) -> other.value() > one.value() ? other : one));
            }
        }
        return List.copyOf(best.values());
    }

    public Optional<Finding> finding(String kind, Metric metric) {
        return findings.stream()
                .filter(finding -> finding.getKind().equals(kind)
                        && metric.equals(new Metric(finding.getName(), finding.getLabels())))
                .findFirst();
    }

    /** The step at which novel samples first clearly follow rules. */
    public Optional<Long> learnedAt() {
        return finding(BuiltIn.EMERGENCE, BuiltIn.C3).map(Finding::getStep);
    }

    /** The step at which rows are first clearly copied. */
    public Optional<Long> copiesFrom() {
        return finding(BuiltIn.COPYING_ONSET, BuiltIn.copies(CopyLevel.COPIED_ROW, Split.TRAIN))
                .map(Finding::getStep);
    }

    public String describe() {
        return status.describe(name(), steps());
    }

    /** Finds a run by its name, or says what else there is. */
    public static RunView named(String name, List<RunView> runs) {
        return runs.stream()
                .filter(run -> run.name().equals(name))
                .findFirst()
                .orElseThrow(() -> noRun(name, runs.stream().map(RunView::name).toList()));
    }

    /**
     * The runs with these names. A name that no run has is a sweep's, and stands for all whose names go on from it with
     * a slash. With a slash at its end, it is the sweep's even if a run shares it.
     */
    public static List<RunView> matching(List<String> names, List<RunView> runs) {
        Map<String, RunView> found = new LinkedHashMap<>();
        for (String name : names) {
            List<RunView> swept = runs.stream()
                    .filter(run -> !name.isEmpty() && run.name().startsWith(name.replaceFirst("/?$", "/")))
                    .toList();
            boolean isRun = runs.stream().anyMatch(run -> run.name().equals(name));
            (isRun || swept.isEmpty() ? List.of(named(name, runs)) : swept).forEach(run -> found.put(run.id(), run));
        }
        return List.copyOf(found.values());
    }

    static InvalidInputException noRun(String name, List<String> known) {
        if (!name.isEmpty() && known.stream().anyMatch(run -> run.startsWith(name + "/"))) {
            return new InvalidInputException(
                    "there is no run '" + name + "', but a sweep; give one of its runs, which raven runs lists");
        }
        List<String> withSweeps = known.stream()
                .flatMap(run -> Stream.of(run.replaceFirst("(?<=.)/.*", ""), run))
                .distinct()
                .toList();
        return new InvalidInputException("there is no run '" + name + "'; "
                + (known.isEmpty() ? "start one with raven train" : Suggestions.cure(name, withSweeps)));
    }
}
