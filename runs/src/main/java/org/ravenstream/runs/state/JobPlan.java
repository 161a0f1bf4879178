package org.ravenstream.runs.state;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

/** The jobs that a run's orders call for at each checkpoint. Immutable. */
public final class JobPlan {
    private final String run;
    private final RunRequest request;
    private final List<Recipe> recipes;
    private final Map<String, List<SampleOrder>> ordersByRecipe;

    JobPlan(String run, RunRequest request) {
        checkArgument(!request.getCheckpointSteps().isEmpty(), "the run has no checkpoints");
        this.run = run;
        this.request = request;
        recipes = request.getOrders().stream()
                .filter(order -> order.getEvery() > 0 || !order.getSteps().isEmpty())
                .map(SampleOrder::getRecipe)
                .distinct()
                .toList();
        ordersByRecipe = request.getOrders().stream()
                .collect(Collectors.groupingBy(order -> order.getRecipe().getId()));
        checkArgument(recipes.stream().allMatch(recipe -> recipe.getShardSize() > 0), "a shard size is not positive");
    }

    public List<Recipe> recipes() {
        return recipes;
    }

    public List<Recipe> recipes(Task task) {
        return recipes.stream()
                .filter(recipe -> recipe.getTask().equals(task.label()))
                .toList();
    }

    public Optional<Recipe> firstRecipe(Task task) {
        return recipes(task).stream().findFirst();
    }

    /** The first whose results a built-in figure counts. */
    public Optional<Recipe> firstRecipe(Metric metric) {
        String split = metric.labels().get(BuiltIn.SPLIT);
        Task task = BuiltIn.taskOf(metric);
        return recipes(task).stream()
                .filter(recipe -> task != Task.ANSWER
                        || Objects.equals(split, recipe.getSettings().get(BuiltIn.SPLIT)))
                .findFirst();
    }

    public Optional<Recipe> recipe(String id) {
        return recipes.stream().filter(recipe -> recipe.getId().equals(id)).findFirst();
    }

    public int shards(Recipe recipe, long step) {
        int ordinal = Collections.binarySearch(request.getCheckpointSteps(), step);
        int count = ordersByRecipe.getOrDefault(recipe.getId(), List.of()).stream()
                .filter(order -> (order.getEvery() > 0 && ordinal % order.getEvery() == 0)
                        || order.getSteps().contains(step))
                .mapToInt(SampleOrder::getCount)
                .max()
                .orElse(0);
        return IntMath.divide(count, recipe.getShardSize(), RoundingMode.CEILING);
    }

    public List<JobId> jobs(long step) {
        return recipes.stream()
                .flatMap(recipe -> IntStream.range(0, shards(recipe, step))
                        .mapToObj(shard -> new JobId(run, recipe.getId(), step, shard)))
                .toList();
    }
}
