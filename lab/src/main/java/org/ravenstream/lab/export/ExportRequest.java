package org.ravenstream.lab.export;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * What a user wants exported, checked as far as that needs no log.
 *
 * @param step a checkpoint; otherwise each run's last
 * @param which raw or averaged weights
 * @param labels whether a split comes with each matrix's rule
 */
public record ExportRequest(
        Map<ExportKind, Path> paths,
        Optional<Long> step,
        Optional<String> recipe,
        Optional<String> which,
        boolean labels) {
    public ExportRequest {
        if (paths.isEmpty()) {
            throw new InvalidInputException(
                    "nothing to export; give --samples, --completions, --probes, --answers, --weights, --train, --control, --test, --tensorboard or --metrics");
        }
        boolean hasSplit =
                Stream.of(ExportKind.TRAIN, ExportKind.CONTROL, ExportKind.TEST).anyMatch(paths::containsKey);
        boolean hasResults = Stream.of(
                        ExportKind.SAMPLES, ExportKind.COMPLETIONS, ExportKind.PROBES, ExportKind.ANSWERS)
                .anyMatch(paths::containsKey);
        boolean hasWeights = paths.containsKey(ExportKind.WEIGHTS);
        refuseIf(labels && !hasSplit, "--labels", "--train, --control and --test");
        refuseIf(which.isPresent() && !hasWeights, "--which", "--weights");
        refuseIf(recipe.isPresent() && !hasResults, "--recipe", "--samples, --completions, --probes and --answers");
        refuseIf(
                step.isPresent() && !hasResults && !hasWeights,
                "--step",
                "--weights, --samples, --completions, --probes and --answers");
        which.ifPresent(given -> Assignment.read(EvaluationSettings.WEIGHTS, given, "--which"));
        long places = paths.values().stream()
                .map(path -> path.toAbsolutePath().normalize())
                .distinct()
                .count();
        if (places < paths.size()) {
            throw new InvalidInputException("two exports have the same file; give each its own");
        }
        paths.forEach(ExportKind::check);
    }

    private static void refuseIf(boolean isMoot, String flag, String others) {
        if (isMoot) {
            throw new InvalidInputException(flag + " applies only to " + others + "; leave it out");
        }
    }
}
