package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.export.ExportKind;
import org.ravenstream.lab.export.ExportRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description =
                "Write a run's matrices (int8, grid layout; .npy, .npz or .safetensors), probes, answers, weights or metrics to files.",
        footer = "%nExample: raven export demo --samples samples.npy --step 400")
public final class ExportCommand extends TerminalCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "RUN",
            description =
                    "Runs, or a sweep's name. Of several, each gets its own FILE-RUN or DIR/RUN, but for --metrics.")
    List<String> names = new ArrayList<>();

    @Option(names = "--samples", paramLabel = "FILE.npy", description = "A checkpoint's generated matrices, in order.")
    @Nullable
    Path samples;

    @Option(names = "--completions", paramLabel = "FILE.npy", description = "The test puzzles with its answers.")
    @Nullable
    Path completions;

    @Option(names = "--probes", paramLabel = "FILE.json", description = "Its probes, with their maps and similarities.")
    @Nullable
    Path probes;

    @Option(
            names = "--answers",
            paramLabel = "FILE.csv",
            description = "Its answers to eight-choice puzzles, with their codes.")
    @Nullable
    Path answers;

    @Option(names = "--weights", paramLabel = "FILE.safetensors", description = "Its weights, for PyTorch.")
    @Nullable
    Path weights;

    @Option(
            names = "--which",
            paramLabel = "raw|averaged",
            description = "Which weights. Default: the run's sample.weights")
    @Nullable
    String which;

    @Option(
            names = "--recipe",
            paramLabel = "SOLVER[:KEY=VALUE,...]",
            description = "Which recipe, or its id in raven runs --json. Default: the first.")
    @Nullable
    String recipe;

    @Option(
            names = "--step",
            paramLabel = "N",
            converter = StepConverter.class,
            description = "Which checkpoint. Default: last")
    @Nullable
    Long step;

    @Option(names = "--train", paramLabel = "FILE.npy", description = "The training split.")
    @Nullable
    Path train;

    @Option(names = "--control", paramLabel = "FILE.npy", description = "The control split.")
    @Nullable
    Path control;

    @Option(names = "--test", paramLabel = "FILE.npy", description = "The test split, with its true last panels.")
    @Nullable
    Path test;

    @Option(
            names = "--labels",
            description = "With a split, each matrix's rule: as the array rules, or in NAME.rules.npy.")
    boolean labels;

    @Option(names = "--metrics", paramLabel = "FILE.csv", description = "Every figure, scalar and loss.")
    @Nullable
    Path metrics;

    @Option(names = "--tensorboard", paramLabel = "DIR", description = "The loss, scalars and main figures, as events.")
    @Nullable
    Path tensorboard;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        Map<ExportKind, Path> paths = new EnumMap<>(ExportKind.class);
        for (ExportKind kind : ExportKind.values()) {
            Path path = Objects.requireNonNull(spec).findOption(kind.flag()).getValue();
            Optional.ofNullable(path).ifPresent(given -> paths.put(kind, given));
        }
        ExportRequest request = new ExportRequest(
                paths, Optional.ofNullable(step), Optional.ofNullable(recipe), Optional.ofNullable(which), labels);
        options.requireRuns();
        try (Lab lab = options.openLab(terminal::note)) {
            lab.export(names, request);
        }
    }
}
