package org.ravenstream.cli.commands;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.export.MetricsCsv;
import org.ravenstream.cli.export.RunResults;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.shards.ShardTopic;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.view.EventJson;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixFile;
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
        description = "Write a run's matrices (int8, grid layout), probes or metrics to files.",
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
            names = "--recipe",
            paramLabel = "ID",
            description = "Which recipe, from raven runs --json. Default: the first.")
    @Nullable
    String recipe;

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

    /** A file made from one run's results. Its writer returns what it holds, in words. */
    private record Export(String flag, Path file, String extension, Writer writer) {}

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
                    workspace.log(), live.state(), runs.get(0), Optional.ofNullable(step), Optional.ofNullable(recipe));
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
                    "--samples", samples, ".npy", (run, file) -> write(run.drawn(ShardTopic.SAMPLES), file)));
        }
        if (completions != null) {
            exports.add(new Export(
                    "--completions",
                    completions,
                    ".npy",
                    (run, file) -> write(run.drawn(ShardTopic.COMPLETIONS), file)));
        }
        if (probes != null) {
            exports.add(new Export("--probes", probes, ".json", ExportCommand::writeProbes));
        }
        if (train != null) {
            exports.add(new Export("--train", train, ".npy", (run, file) -> write(run.trainingSplit(), file)));
        }
        return exports;
    }

    private static String write(List<Matrix> matrices, Path file) throws IOException {
        MatrixFile.write(file, Layout.GRID, matrices.size(), matrices.iterator());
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
                    "nothing to export; give --samples, --completions, --probes, --train or --metrics");
        }
        if (!exports.isEmpty() && names.size() > 1) {
            throw new InvalidInputException(exports.get(0).flag() + " takes one run; export each by itself");
        }
        if ((step != null || recipe != null) && samples == null && completions == null && probes == null) {
            throw new InvalidInputException((step != null ? "--step" : "--recipe")
                    + " applies only to --samples, --completions and --probes; leave it out");
        }
        if (exports.stream()
                        .map(export -> export.file().toAbsolutePath().normalize())
                        .distinct()
                        .count()
                < exports.size()) {
            throw new InvalidInputException("two exports have the same file; give each its own");
        }
        exports.forEach(export -> checkOutput(export.flag(), export.file(), export.extension()));
        if (metrics != null) {
            checkOutput("--metrics", metrics, ".csv");
        }
        options.requireRuns();
    }
}
