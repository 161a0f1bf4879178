package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
import picocli.CommandLine.Option;

/** The options that say which files to import. */
final class ImportSources {
    @Option(
            names = "--samples",
            paramLabel = "PATH",
            order = 1,
            description = "Generated matrices: a file, a folder with steps in the names, or a path with {step} in it.")
    @Nullable
    Path samples;

    @Option(
            names = "--completions",
            paramLabel = "PATH",
            order = 2,
            description = "Answers to the test split, likewise.")
    @Nullable
    Path completions;

    @Option(names = "--checkpoints", paramLabel = "PATH", order = 3, description = "Weights of --model, likewise.")
    @Nullable
    Path checkpoints;

    @Option(names = "--loss", paramLabel = "FILE", order = 4, description = "The loss curve, as CSV or JSON.")
    @Nullable
    Path loss;

    @Option(
            names = "--step",
            paramLabel = "N",
            order = 5,
            description = "The step of single files. Default: the one in their name")
    @Nullable
    Long step;

    @Option(names = "--follow", order = 6, description = "Take files as they are written, until Ctrl-C.")
    boolean follow;

    @Option(names = "--until", paramLabel = "N", order = 7, description = "Follow only until this step's files are in.")
    @Nullable
    Long until;

    @Option(
            names = "--particles",
            paramLabel = "N",
            order = 53,
            description = "Adjacent answers to each puzzle. Default: 1")
    int particles = 1;

    @Option(names = "--step-column", paramLabel = "NAME", order = 54, description = "Of --loss, by name or number.")
    @Nullable
    String stepColumn;

    @Option(names = "--loss-column", paramLabel = "NAME", order = 55, description = "Likewise.")
    @Nullable
    String lossColumn;

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            order = 56,
            description = "Only such lines of --loss. Commas separate several values.")
    Map<String, String> where = new LinkedHashMap<>();

    /** Checks all that does not depend on the run, so that most mistakes show before a broker starts. */
    void check(Hints hints) throws IOException {
        if (Stream.of(samples, completions, checkpoints, loss).allMatch(Objects::isNull)) {
            throw new InvalidInputException(
                    "nothing to import; give --samples, --completions, --checkpoints or --loss");
        }
        if (Stream.of(step, until).anyMatch(number -> number != null && number < 0)) {
            throw new InvalidInputException("--step and --until count from 0; give 0 or more");
        }
        Assignment.read(Completion.PARTICLES, particles, "--particles");
        intake(source("--samples", samples, file -> Part.samples(file, hints)).toList())
                .check();
    }

    Intake intake(RunRequest run, Hints hints) {
        List<Intake.Source> sources = new ArrayList<>();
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
        return intake(sources);
    }

    private Intake intake(List<Intake.Source> sources) {
        return new Intake(
                sources,
                Optional.ofNullable(loss)
                        .map(file -> new LossFile(
                                file, Optional.ofNullable(stepColumn), Optional.ofNullable(lossColumn), where)),
                new Intake.Following(follow || until != null, Objects.requireNonNullElse(until, Long.MAX_VALUE)));
    }

    private Stream<Intake.Source> source(String flag, @Nullable Path path, Intake.Reader reader) {
        return Stream.ofNullable(path)
                .map(given -> new Intake.Source(new StepFiles(flag, given, Optional.ofNullable(step)), reader));
    }
}
