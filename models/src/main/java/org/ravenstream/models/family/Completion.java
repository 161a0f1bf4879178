package org.ravenstream.models.family;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.puzzles.matrix.Matrix;

/** What every way of completing shares. */
@API(status = API.Status.STABLE)
public final class Completion {
    /** More would not fit in one record of the log. */
    @API(status = API.Status.INTERNAL)
    public static final int MAX_PER_SHARD = 2048;

    /** The number of answers to each puzzle. */
    public static final Setting<Integer> PARTICLES = Setting.integer("particles", 1, 1, MAX_PER_SHARD);

    @API(status = API.Status.INTERNAL)
    public static final String OWN_RULE = "own-rule";

    /** Whether an answer must make its matrix C3 by any rule, or by the puzzle's own. */
    public static final Setting<String> CRITERION = Setting.choice("criterion", "c3", OWN_RULE);

    /** Those that every {@link Solver.Completing} must list. */
    public static final List<Setting<?>> SETTINGS = List.of(PARTICLES, CRITERION);

    /** The control for any model: it ignores the network, and draws each hidden value uniformly. */
    @API(status = API.Status.INTERNAL)
    public static final Solver.Completing RANDOM = Solver.completing(
            "random",
            SETTINGS,
            (draws, puzzles) -> draws.randoms().stream().map(Matrix::uniform).toList());

    private Completion() {}
}
