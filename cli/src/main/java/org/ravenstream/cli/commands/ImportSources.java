package org.ravenstream.cli.commands;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.exchange.importing.Intake;
import org.ravenstream.exchange.importing.LossFile;
import org.ravenstream.lab.ImportFiles;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;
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

    @Option(
            names = "--loss",
            paramLabel = "PATH",
            order = 4,
            description = "The loss curve: CSV, JSON, or TensorBoard's file or folder.")
    @Nullable
    Path loss;

    @Option(
            names = "--scalars",
            paramLabel = "NAME",
            split = ",",
            order = 4,
            description = "Further columns or tags of --loss, or all. Default: all tags, and no columns")
    List<String> scalars = List.of();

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

    @Option(names = "--loss-column", paramLabel = "NAME", order = 55, description = "Likewise, or TensorBoard's tag.")
    @Nullable
    String lossColumn;

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            order = 56,
            description = "Only such lines of --loss. Commas separate several values.")
    Map<String, String> where = new LinkedHashMap<>();

    ImportFiles files(Hints hints) {
        if (loss == null && !scalars.isEmpty()) {
            throw new InvalidInputException("--scalars names columns or tags of --loss; give that too");
        }
        return new ImportFiles(
                samples,
                completions,
                checkpoints,
                Optional.ofNullable(loss)
                        .map(file -> new LossFile(
                                file,
                                Optional.ofNullable(stepColumn),
                                Optional.ofNullable(lossColumn),
                                where,
                                scalars)),
                step,
                new Intake.Following(follow || until != null, Objects.requireNonNullElse(until, Long.MAX_VALUE)),
                particles,
                hints);
    }
}
