package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.exchange.tensorboard.TensorBoardExport;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunHandle;
import org.ravenstream.lab.export.CsvExports;
import org.ravenstream.lab.export.RunFiles;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.generator.Split;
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
    @Parameters(arity = "1..*", paramLabel = "RUN", description = "Several only with --metrics.")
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

    /** A file made from one run's results. Its writer returns what it holds, in words. */
    private record Export(String flag, Path file, List<String> extensions, Writer writer) {}

    private interface Writer {
        String write(RunHandle run, Path file) throws IOException;
    }

    @Override
    void run(Terminal terminal) throws IOException {
        List<Export> exports = exports();
        check(exports);
        try (Lab lab = options.openLab(terminal::note)) {
            List<RunHandle> runs = names.stream().distinct().map(lab::run).toList();
            for (Export export : exports) {
                terminal.note("Wrote " + export.writer().write(runs.get(0), export.file()) + " to " + export.file());
            }
            if (tensorboard != null) {
                terminal.note(
                        "Wrote " + TensorBoardExport.write(runs.get(0).view(), tensorboard) + " to " + tensorboard);
            }
            if (metrics != null) {
                terminal.note("Wrote "
                        + CsvExports.metrics(runs.stream().map(RunHandle::view).toList(), metrics) + " figures to "
                        + metrics);
            }
        }
    }

    private RunFiles files(RunHandle run) {
        return new RunFiles(run.results(
                Optional.ofNullable(step).filter(given -> given != Checkpoints.LAST), Optional.ofNullable(recipe)));
    }

    private List<Export> exports() {
        List<Export> exports = new ArrayList<>();
        if (samples != null) {
            exports.add(new Export(
                    "--samples",
                    samples,
                    MatrixWriter.EXTENSIONS,
                    (run, file) -> files(run).samples(file)));
        }
        if (completions != null) {
            exports.add(new Export(
                    "--completions",
                    completions,
                    MatrixWriter.EXTENSIONS,
                    (run, file) -> files(run).completions(file)));
        }
        if (probes != null) {
            exports.add(new Export(
                    "--probes",
                    probes,
                    List.of(".json"),
                    (run, file) -> files(run).probes(file)));
        }
        if (answers != null) {
            exports.add(new Export(
                    "--answers",
                    answers,
                    List.of(".csv"),
                    (run, file) -> files(run).answers(file)));
        }
        if (weights != null) {
            exports.add(new Export(
                    "--weights",
                    weights,
                    List.of(".safetensors"),
                    (run, file) -> run.weights(Optional.ofNullable(step), Optional.ofNullable(which))
                            .write(file)));
        }
        splits().forEach((split, file) -> exports.add(new Export(
                "--" + split.label(),
                file,
                MatrixWriter.EXTENSIONS,
                (run, unused) -> files(run).split(split, labels, file))));
        return exports;
    }

    private Map<Split, Path> splits() {
        Map<Split, Path> splits = new EnumMap<>(Split.class);
        Optional.ofNullable(train).ifPresent(file -> splits.put(Split.TRAIN, file));
        Optional.ofNullable(control).ifPresent(file -> splits.put(Split.CONTROL, file));
        Optional.ofNullable(test).ifPresent(file -> splits.put(Split.TEST, file));
        return splits;
    }

    private void check(List<Export> exports) throws IOException {
        if (exports.isEmpty() && metrics == null && tensorboard == null) {
            throw new InvalidInputException(
                    "nothing to export; give --samples, --completions, --probes, --answers, --weights, --train, --control, --test, --tensorboard or --metrics");
        }
        if (tensorboard != null && names.size() > 1) {
            throw new InvalidInputException("--tensorboard takes one run; export each to a folder of its own");
        }
        if (labels && splits().isEmpty()) {
            throw new InvalidInputException("--labels applies only to --train, --control and --test; leave it out");
        }
        if (!exports.isEmpty() && names.size() > 1) {
            throw new InvalidInputException(exports.get(0).flag() + " takes one run; export each by itself");
        }
        if (which != null && weights == null) {
            throw new InvalidInputException("--which applies only to --weights; leave it out");
        }
        if (((step != null && weights == null) || recipe != null)
                && samples == null
                && completions == null
                && probes == null
                && answers == null) {
            throw new InvalidInputException(
                    (recipe != null ? "--recipe applies only to " : "--step applies only to --weights, ")
                            + "--samples, --completions, --probes and --answers; leave it out");
        }
        if (exports.stream()
                        .map(export -> export.file().toAbsolutePath().normalize())
                        .distinct()
                        .count()
                < exports.size()) {
            throw new InvalidInputException("two exports have the same file; give each its own");
        }
        exports.forEach(export -> checkOutput(export.flag(), export.file(), export.extensions()));
        if (metrics != null) {
            checkOutput("--metrics", metrics, ".csv");
        }
        options.requireRuns();
    }
}
