package org.ravenstream.runs.view;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.state.JobPlan;
import org.ravenstream.schemas.events.Recipe;

/** Words for a run's recipes, whose ids are hashes. */
public final class RecipeLabels {
    private RecipeLabels() {}

    /** The solver and all that decides its results. */
    public static String full(Recipe recipe) {
        return (recipe.getSolver() + " " + Formats.pairs(settings(recipe))).strip();
    }

    /** The solver, and the settings that tell this recipe from the run's others with that solver. */
    public static String brief(JobPlan plan, Recipe recipe) {
        return briefWithout("", plan, recipe);
    }

    /** The same, leaving out one setting. */
    public static String briefWithout(String key, JobPlan plan, Recipe recipe) {
        List<Map<String, String>> alike = plan.recipes().stream()
                .filter(other -> other.getTask().equals(recipe.getTask())
                        && other.getSolver().equals(recipe.getSolver()))
                .map(RecipeLabels::settings)
                .toList();
        Map<String, String> telling = Maps.filterEntries(
                settings(recipe),
                own -> !own.getKey().equals(key)
                        && alike.stream().anyMatch(other -> !other.entrySet().contains(own)));
        return (recipe.getSolver() + " " + Formats.pairs(telling)).strip();
    }

    /** The recipes other than the first that generates, that completes, and that answers each split. */
    public static List<Recipe> further(JobPlan plan) {
        List<Recipe> recipes = new ArrayList<>(plan.recipes());
        Stream.of(BuiltIn.C3, BuiltIn.COMPLETION, BuiltIn.VALIDATION_ACCURACY, BuiltIn.TEST_ACCURACY)
                .forEach(metric -> plan.firstRecipe(metric).ifPresent(recipes::remove));
        return recipes;
    }

    /** All that decides its results, besides the solver. */
    public static Map<String, String> settings(Recipe recipe) {
        Map<String, String> settings = new TreeMap<>(recipe.getSettings());
        settings.putAll(Map.of(
                "weights",
                recipe.getWeights(),
                "seed",
                String.valueOf(recipe.getSeed()),
                "fresh-noise",
                String.valueOf(recipe.getFreshNoise())));
        return settings;
    }
}
