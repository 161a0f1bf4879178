package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.export.MetricsCsv;
import org.ravenstream.cli.export.RunMatrices;
import org.ravenstream.cli.view.FigureRow;
import org.ravenstream.cli.view.LiveLog;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.shards.ShardTopic;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a run's matrices (int8, grid layout) or metrics to files.",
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

    @Option(names = "--step", paramLabel = "N", description = "Which checkpoint. Default: the last.")
    @Nullable
    Long step;

    @Option(names = "--train", paramLabel = "FILE.npy", description = "The training split.")
    @Nullable
    Path train;

    @Option(names = "--metrics", paramLabel = "FILE.csv", description = "Every figure and the loss curve.")
    @Nullable
    Path metrics;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    private record ArrayExport(String flag, Path file, Function<RunMatrices, List<Matrix>> content) {}

    @Override
    int run(Terminal terminal) throws IOException {
        List<ArrayExport> arrays = arrayExports();
        check(arrays);
        try (Workspace workspace = options.open(terminal);
                LiveLog live = new LiveLog(workspace.log())) {
            List<Run> runs = names.stream().distinct().map(live::named).toList();
            for (ArrayExport export : arrays) {
                List<Matrix> matrices =
                        export.content().apply(new RunMatrices(workspace.log(), live.state(), runs.get(0)));
                MatrixFile.write(export.file(), Layout.GRID, matrices.size(), matrices.iterator());
                terminal.note("Wrote " + matrices.size() + " matrices to " + export.file());
            }
            if (metrics != null) {
                List<FigureRow> rows = MetricsCsv.rows(runs, live.results());
                MetricsCsv.write(rows, metrics);
                terminal.note("Wrote " + rows.size() + " figures to " + metrics);
            }
        }
        return CommandLine.ExitCode.OK;
    }

    private List<ArrayExport> arrayExports() {
        Optional<Long> checkpoint = Optional.ofNullable(step);
        List<ArrayExport> arrays = new ArrayList<>();
        if (samples != null) {
            arrays.add(new ArrayExport("--samples", samples, run -> run.drawn(ShardTopic.SAMPLES, checkpoint)));
        }
        if (completions != null) {
            arrays.add(new ArrayExport(
                    "--completions", completions, run -> run.drawn(ShardTopic.COMPLETIONS, checkpoint)));
        }
        if (train != null) {
            arrays.add(new ArrayExport("--train", train, RunMatrices::trainingSplit));
        }
        return arrays;
    }

    private void check(List<ArrayExport> arrays) throws IOException {
        if (arrays.isEmpty() && metrics == null) {
            throw new InvalidInputException("nothing to export; give --samples, --completions, --train or --metrics");
        }
        if (!arrays.isEmpty() && names.size() > 1) {
            throw new InvalidInputException(arrays.get(0).flag() + " takes one run; export each by itself");
        }
        if (step != null && samples == null && completions == null) {
            throw new InvalidInputException("--step applies only to --samples and --completions; leave it out");
        }
        if (arrays.stream()
                        .map(export -> export.file().toAbsolutePath().normalize())
                        .distinct()
                        .count()
                < arrays.size()) {
            throw new InvalidInputException("two exports have the same file; give each its own");
        }
        arrays.forEach(export -> checkOutput(export.flag(), export.file(), ".npy"));
        if (metrics != null) {
            checkOutput("--metrics", metrics, ".csv");
        }
        options.requireRuns();
    }
}
