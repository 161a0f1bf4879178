package org.ravenstream.runs.state;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Recipe;

/** What has been brought into a run that is trained elsewhere. */
public final class Imports {
    /** The recipes with this solver are never drawn: their shards come from files. */
    public static final String SOLVER = "imported";

    /** The part of a step that is not a recipe's. */
    public static final String WEIGHTS = "weights";

    private final Map<String, String> digests = new HashMap<>();

    public static boolean isImported(Recipe recipe) {
        return recipe.getSolver().equals(SOLVER);
    }

    /** Says whether this part of the step is new. The first import stands. */
    boolean add(String part, long step, String digest) {
        return digests.putIfAbsent(Topics.key(part, step), digest) == null;
    }

    /** The digest of what a step has for a recipe's id, or for {@link #WEIGHTS}. */
    public Optional<String> digest(String part, long step) {
        return Optional.ofNullable(digests.get(Topics.key(part, step)));
    }
}
