package org.ravenstream.evaluators.builtin;

import java.nio.file.Path;
import java.util.List;
import org.ravenstream.evaluators.api.Evaluator;

/** The evaluators that runs wait for. */
public final class BuiltInEvaluators {

    private BuiltInEvaluators() {}

    public static List<Evaluator> create(Path indexDirectory) {
        return List.of(
                new Consistency(), new HeldOut(), new Memorization(indexDirectory), new Accuracy(), new CodeUsage());
    }
}
