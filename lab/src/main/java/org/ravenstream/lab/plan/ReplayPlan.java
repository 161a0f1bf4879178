package org.ravenstream.lab.plan;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.SampleOrder;

/**
 * Some recipes over some of a run's checkpoints.
 *
 * @param orders those that ask for something new
 */
public record ReplayPlan(List<Recipe> recipes, List<Long> steps, List<SampleOrder> orders) {
    private static final Setting<Integer> COUNT = Setting.integer("count", 1, 1, 1_000_000);
    private static final Set<String> SCHEDULE_KEYS = Set.of("at", "every", "final-count");

    /**
     * Plans a replay.
     *
     * @param flags the values of {@code --recipe}; with none, it takes the run's first recipe for the task
     * @param count by default, a recipe's own
     */
    public static ReplayPlan of(
            Run run, List<String> flags, Optional<Task> task, Optional<String> count, Checkpoints checkpoints) {
        List<Long> steps = checkpoints.of(run);
        Settings settings = new Settings(run.request().getSettings());
        String modelName = run.request().getModel();
        RecipePlan.Context context = new RecipePlan.Context(
                modelName,
                Models.create(modelName, settings),
                settings,
                run.request().getCheckpointSteps(),
                DatasetSettings.spec(modelName, settings));
        Map<Recipe, Integer> counts = flags.isEmpty()
                ? first(
                        run,
                        task.orElse(
                                RecipePlan.usualTasks(Models.domain(modelName)).get(0)),
                        context)
                : given(flags, context);
        count.map(text -> Assignment.read(COUNT, text, "--count"))
                .ifPresent(wanted -> counts.replaceAll((recipe, usual) -> context.limit(recipe, wanted)));

        List<SampleOrder> orders = counts.entrySet().stream()
                .map(wanted -> new SampleOrder(
                        wanted.getKey(),
                        0,
                        steps.stream()
                                .filter(step -> (long) run.plan().shards(wanted.getKey(), step)
                                                * wanted.getKey().getShardSize()
                                        < wanted.getValue())
                                .toList(),
                        wanted.getValue()))
                .filter(order -> !order.getSteps().isEmpty())
                .toList();
        RecipePlan.checkCount(
                Sets.union(counts.keySet(), Set.copyOf(run.plan().recipes())).size());
        RunPlan.checkJobs(run.jobs().count()
                + orders.stream()
                        .mapToDouble(order -> (double) order.getSteps().size()
                                * order.getCount()
                                / order.getRecipe().getShardSize())
                        .sum());
        return new ReplayPlan(List.copyOf(counts.keySet()), steps, orders);
    }

    /** The run's own first recipe for each split, at its first count, or else the model's usual one. */
    private static Map<Recipe, Integer> first(Run run, Task task, RecipePlan.Context context) {
        Map<Recipe, Integer> counts = new LinkedHashMap<>();
        Set<Optional<Split>> splits = new HashSet<>();
        for (SampleOrder order : run.request().getOrders()) {
            Recipe recipe = order.getRecipe();
            if (run.plan().recipes(task).contains(recipe)
                    && !ImportedRun.comesFromFiles(recipe)
                    && splits.add(Task.splitFor(recipe))) {
                counts.put(recipe, order.getCount());
            }
        }
        if (!counts.isEmpty()) {
            return counts;
        }
        String solver = run.request().getSettings().getOrDefault(task.label() + ".solver", task.label());
        return given(List.of(solver + ":task=" + task.label()), context);
    }

    private static Map<Recipe, Integer> given(List<String> flags, RecipePlan.Context context) {
        Map<String, List<Assignment>> byRecipe = new LinkedHashMap<>();
        for (Assignment assignment : RecipeFlag.parse(flags)) {
            String prefix = RecipePlan.prefixOf(assignment.key()).orElseThrow();
            if (SCHEDULE_KEYS.contains(assignment.key().substring(prefix.length()))) {
                throw new InvalidInputException(assignment.origin()
                        + ": a replay has one schedule for all its recipes; give --step, --from, --to or --every");
            }
            byRecipe.computeIfAbsent(prefix, unused -> new ArrayList<>()).add(assignment);
        }
        Map<Recipe, Integer> counts = new LinkedHashMap<>();
        byRecipe.forEach((prefix, assignments) -> new RecipePlan(context, prefix, assignments)
                .orders()
                .forEach(order -> counts.merge(order.getRecipe(), order.getCount(), Math::max)));
        if (counts.isEmpty()) {
            throw new InvalidInputException("--recipe: this draws nothing; give a count of 1 or more");
        }
        return counts;
    }
}
