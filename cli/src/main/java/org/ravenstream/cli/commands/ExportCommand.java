package org.ravenstream.cli.commands;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.export.AnswersCsv;
import org.ravenstream.cli.export.MetricsCsv;
import org.ravenstream.cli.export.RunResults;
import org.ravenstream.cli.plan.Checkpoints;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.shards.ShardTopic;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.view.EventJson;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.exchange.importing.SuppliedSplit;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.events.Probes;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description =
                "Write a run's matrices (int8, grid layout; .npy, .npz or .safetensors), probes, answers or metrics to files.",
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

    @Option(names = "--metrics", paramLabel = "FILE.csv", description = "Every figure and the loss curve.")
    @Nullable
    Path metrics;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    /** A file made from one run's results. Its writer returns what it holds, in words. */
    private record Export(String flag, Path file, List<String> extensions, Writer writer) {}

    private interface Writer {
        String write(RunResults results, Path file) throws IOException;
    }

    @Override
    int run(Terminal terminal) throws IOException {
        List<Export> exports = exports();
        check(exports);
        try (Workspace workspace = options.open(terminal);
                LiveLog live = new LiveLog(workspace.log())) {
            List<Run> runs = names.stream().distinct().map(live::named).toList();
            RunResults results = new RunResults(
                    workspace.log(),
                    live.state(),
                    runs.get(0),
                    Optional.ofNullable(step).filter(given -> given != Checkpoints.LAST),
                    Optional.ofNullable(recipe));
            for (Export export : exports) {
                terminal.note("Wrote " + export.writer().write(results, export.file()) + " to " + export.file());
            }
            if (metrics != null) {
                terminal.note("Wrote "
                        + MetricsCsv.write(runs.stream().map(live::view).toList(), metrics) + " figures to " + metrics);
            }
        }
        return CommandLine.ExitCode.OK;
    }

    private List<Export> exports() {
        List<Export> exports = new ArrayList<>();
        if (samples != null) {
            exports.add(new Export(
                    "--samples",
                    samples,
                    MatrixWriter.EXTENSIONS,
                    (run, file) -> write(run.drawn(ShardTopic.SAMPLES), file)));
        }
        if (completions != null) {
            exports.add(new Export(
                    "--completions",
                    completions,
                    MatrixWriter.EXTENSIONS,
                    (run, file) -> write(run.drawn(ShardTopic.COMPLETIONS), file)));
        }
        if (probes != null) {
            exports.add(new Export("--probes", probes, List.of(".json"), ExportCommand::writeProbes));
        }
        if (answers != null) {
            exports.add(new Export(
                    "--answers",
                    answers,
                    List.of(".csv"),
                    (run, file) -> AnswersCsv.write(run.answers(), file) + " answers"));
        }
        splits().forEach((split, file) -> exports.add(new Export(
                "--" + split.label(), file, MatrixWriter.EXTENSIONS, (run, unused) -> writeSplit(run, split, file))));
        return exports;
    }

    private Map<Split, Path> splits() {
        Map<Split, Path> splits = new EnumMap<>(Split.class);
        Optional.ofNullable(train).ifPresent(file -> splits.put(Split.TRAIN, file));
        Optional.ofNullable(control).ifPresent(file -> splits.put(Split.CONTROL, file));
        Optional.ofNullable(test).ifPresent(file -> splits.put(Split.TEST, file));
        return splits;
    }

    private String writeSplit(RunResults run, Split split, Path file) throws IOException {
        MatrixSpec dataset = run.dataset();
        List<Matrix> matrices = run.split(split);
        if (!labels) {
            return write(matrices, file);
        }
        MatrixWriter.write(
                file,
                Layout.GRID,
                matrices.size(),
                matrices.iterator(),
                index -> dataset.isGenerated(split)
                        ? dataset.ruleAt(split, index).id()
                        : SuppliedSplit.ruleOf(matrices.get(index)));
        return MatrixWriter.rulesBeside(file)
                        .map(beside -> "rules to " + beside + " and ")
                        .orElse("") + matrices.size() + " matrices";
    }

    private static String write(List<Matrix> matrices, Path file) throws IOException {
        MatrixWriter.write(file, Layout.GRID, matrices.size(), matrices.iterator());
        return matrices.size() + " matrices";
    }

    private static String writeProbes(RunResults run, Path file) throws IOException {
        List<Probes> events = run.probes();
        AtomicFile.write(file, out -> out.write(new ObjectMapper().writeValueAsBytes(EventJson.of(events))));
        return events.stream().mapToInt(event -> event.getReadings().size()).sum() + " readings";
    }

    private void check(List<Export> exports) throws IOException {
        if (exports.isEmpty() && metrics == null) {
            throw new InvalidInputException(
                    "nothing to export; give --samples, --completions, --probes, --answers, --train, --control, --test or --metrics");
        }
        if (labels && splits().isEmpty()) {
            throw new InvalidInputException("--labels applies only to --train, --control and --test; leave it out");
        }
        if (!exports.isEmpty() && names.size() > 1) {
            throw new InvalidInputException(exports.get(0).flag() + " takes one run; export each by itself");
        }
        if ((step != null || recipe != null)
                && samples == null
                && completions == null
                && probes == null
                && answers == null) {
            throw new InvalidInputException((step != null ? "--step" : "--recipe")
                    + " applies only to --samples, --completions, --probes and --answers; leave it out");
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
