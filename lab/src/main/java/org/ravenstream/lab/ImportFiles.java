package org.ravenstream.lab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.exchange.importing.Intake;
import org.ravenstream.exchange.importing.LossFile;
import org.ravenstream.exchange.importing.Part;
import org.ravenstream.exchange.importing.StepFiles;
import org.ravenstream.lab.plan.ImportPlan;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.schemas.events.RunRequest;

/**
 * The files that a program which trains elsewhere writes, and how to read them.
 *
 * @param step that of single files, if their names do not say it
 * @param particles how many adjacent answers each puzzle has
 */
public record ImportFiles(
        @Nullable Path samples,
        @Nullable Path completions,
        @Nullable Path checkpoints,
        Optional<LossFile> loss,
        @Nullable Long step,
        Intake.Following following,
        int particles,
        Hints hints) {
    /** Checks all that does not depend on the run, so that most mistakes show before a broker starts. */
    public void check() throws IOException {
        if (loss.isEmpty() && Stream.of(samples, completions, checkpoints).allMatch(Objects::isNull)) {
            throw new InvalidInputException(
                    "nothing to import; give --samples, --completions, --checkpoints or --loss");
        }
        if ((step != null && step < 0) || following.until() < 0) {
            throw new InvalidInputException("--step and --until count from 0; give 0 or more");
        }
        Assignment.read(Completion.PARTICLES, particles, "--particles");
        new Intake(
                        source("--samples", samples, file -> Part.samples(file, hints))
                                .toList(),
                        loss,
                        following)
                .check();
    }

    Intake intake(RunRequest run) {
        List<Intake.Series> sources = new ArrayList<>();
        source("--samples", samples, file -> Part.samples(file, hints)).forEach(sources::add);
        MatrixSpec dataset = ImportPlan.dataset(run);
        source("--completions", completions, file -> Part.completions(file, hints, dataset, particles))
                .forEach(sources::add);
        if (checkpoints != null) {
            Model model = ImportPlan.model(run);
            Optional<String> heads = Optional.ofNullable(run.getSettings().get("heads"));
            source("--checkpoints", checkpoints, file -> Part.weights(file, hints, model, heads))
                    .forEach(sources::add);
        }
        return new Intake(sources, loss, following);
    }

    private Stream<Intake.Series> source(String flag, @Nullable Path path, Intake.Reader reader) {
        return Stream.ofNullable(path)
                .map(given -> new Intake.Series(new StepFiles(flag, given, Optional.ofNullable(step)), reader));
    }
}
