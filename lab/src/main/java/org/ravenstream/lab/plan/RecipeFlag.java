package org.ravenstream.lab.plan;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.schemas.events.Recipe;

/** Reads {@code --recipe SOLVER:KEY=VALUE,…}, which is short for settings under {@code recipes.N}. */
public final class RecipeFlag {
    /** A comma or space ends a value only before another key, so that a value can be a list. */
    private static final Splitter PAIRS =
            Splitter.onPattern("[,\\s]+(?=[\\w-]+\\s*=)").trimResults().omitEmptyStrings();

    private RecipeFlag() {}

    public static List<Assignment> parse(List<String> flags) {
        return IntStream.range(0, flags.size())
                .mapToObj(i -> parse(flags.get(i), i + 1, "--recipe"))
                .flatMap(List::stream)
                .toList();
    }

    /** Whether some text is a recipe's id, or its solver with any of its settings. */
    public static boolean describes(String text, Recipe recipe) {
        Map<String, String> own = new HashMap<>(RecipeLabels.settings(recipe));
        own.putAll(Map.of("solver", recipe.getSolver(), "task", recipe.getTask()));
        return text.equals(recipe.getId())
                || parse(List.of(text)).stream()
                        .allMatch(given -> given.value()
                                .equalsIgnoreCase(own.get(
                                        given.key().substring(given.key().lastIndexOf('.') + 1))));
    }

    /** The recipe with this number. Messages about it start with where it was given. */
    static List<Assignment> parse(String text, int number, String where) {
        String prefix = RecipePlan.FURTHER + number + ".";
        List<String> parts = Splitter.onPattern("[:,\\s]").limit(2).splitToList(text.strip());
        String origin = where + " " + parts.get(0);
        List<Assignment> assignments =
                new ArrayList<>(List.of(new Assignment(prefix + "solver", parts.get(0), origin)));
        for (String pair : PAIRS.split(parts.size() > 1 ? parts.get(1) : "")) {
            List<String> sides = Splitter.on('=').trimResults().splitToList(pair);
            if (sides.size() != 2) {
                throw new InvalidInputException(
                        origin + ": '" + pair + "' is not KEY=VALUE; write it like --recipe ddim:steps=50,count=512");
            }
            assignments.add(new Assignment(prefix + sides.get(0), sides.get(1), origin + ", " + sides.get(0)));
        }
        return assignments;
    }
}
