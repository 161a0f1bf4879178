package org.ravenstream.dashboard.web;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Recipe;

/** The samples or answers that a run has, by recipe and checkpoint, so that a page can show the nearest to any request. */
record Shelf(List<Entry> recipes) {
    /** A recipe, with the checkpoints at which it has something. */
    record Entry(String id, String task, String label, List<Long> steps) {
        /** The last of its steps up to one, or else its first. */
        Optional<Long> nearest(long step) {
            return Streams.findLast(steps.stream().filter(known -> known <= step))
                    .or(() -> steps.stream().findFirst());
        }
    }

    /**
     * What a page of samples or answers is of.
     *
     * @param recipe null if the run has none
     * @param step null if the recipe has nothing yet
     */
    record Place(
            List<Entry> recipes,
            @Nullable String recipe,
            @Nullable Long step) {}

    static Shelf of(RunView run, List<Task> tasks, Function<Recipe, List<Long>> steps) {
        return new Shelf(tasks.stream()
                .flatMap(task -> run.plan().recipes(task).stream())
                .map(recipe -> new Entry(
                        recipe.getId(),
                        recipe.getTask(),
                        (tasks.size() > 1 ? recipe.getTask() + ": " : "") + RecipeLabels.brief(run.plan(), recipe),
                        steps.apply(recipe)))
                .toList());
    }

    /** The recipe with an id, or else the first that has something, or else the first. */
    Optional<Entry> nearest(Optional<String> id) {
        return recipes.stream()
                .filter(entry -> id.equals(Optional.of(entry.id())))
                .findFirst()
                .or(() -> recipes.stream()
                        .filter(entry -> !entry.steps().isEmpty())
                        .findFirst())
                .or(() -> recipes.stream().findFirst());
    }

    Place place(Optional<Entry> recipe, Optional<Long> step) {
        return new Place(recipes, recipe.map(Entry::id).orElse(null), step.orElse(null));
    }
}
