package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.exchange.puzzles.PuzzleSelection;
import org.ravenstream.exchange.puzzles.PuzzleSource;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.pictures.Pictures;
import picocli.CommandLine.Option;

/** The options of an import of eight-choice puzzles. */
final class DatasetOptions {
    @Option(
            names = "--dataset",
            paramLabel = "PATH",
            order = 20,
            description = "RAVEN, I-RAVEN or PGM puzzles to train on: a folder, .zip or .tar.gz.")
    @Nullable
    Path path;

    @Option(
            names = "--side",
            paramLabel = "N",
            order = 21,
            description = "Shrink its pictures to so many pixels a side.")
    int side = Pictures.MAX_SIDE;

    @Option(
            names = "--configuration",
            paramLabel = "NAME",
            order = 22,
            description = "Take only this RAVEN configuration, such as center.")
    @Nullable
    String configuration;

    PuzzleSelection selection() throws IOException {
        return new PuzzleSelection(
                PuzzleSource.open(requireNonNull(path)),
                side,
                Optional.ofNullable(configuration).map(Configuration::parse));
    }
}
