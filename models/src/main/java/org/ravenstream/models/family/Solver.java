package org.ravenstream.models.family;

import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;

/** A way to draw from a network whose weights are in a session. Each result has a random stream of its own. */
public sealed interface Solver {
    String name();

    /** The settings that decide this solver's results. */
    List<Setting<?>> settings();

    /** Draws whole matrices. */
    non-sealed interface Generating extends Solver {
        List<Matrix> generate(Session session, Settings settings, List<RandomGenerator> randoms);
    }

    /** Fills in the last panel of puzzles. Only that panel of a result counts. */
    non-sealed interface Completing extends Solver {
        List<Matrix> complete(Session session, Settings settings, List<Matrix> puzzles, List<RandomGenerator> randoms);
    }
}
