package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.lab.Lab;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that prints the dashboard's figures of some runs. */
abstract class FiguresCommand extends TerminalCommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "RUN",
            description = "Runs, or a sweep's name for all of its. Default: every run.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where to write. Default: a folder named after the command.")
    @Nullable
    Path out;

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "Of the plots: svg (the default), pdf, or csv for their data.")
    Printer.Format format = Printer.Format.SVG;

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            split = ",",
            description = "Only these charts, such as c3,loss,rules-c3, or logged scalars.")
    List<String> metrics = new ArrayList<>();

    @Option(names = "--label", paramLabel = "TEXT", description = "What to call each run, in order.")
    List<String> labels = new ArrayList<>();

    @Option(names = "--width", paramLabel = "POINTS", description = "Of each plot. Default: " + Printer.DEFAULT_WIDTH)
    int width = Printer.DEFAULT_WIDTH;

    @Option(names = "--x", paramLabel = "AXIS", description = "step (the default), log or time.")
    Selection.Progression axis = Selection.Progression.STEP;

    @Option(names = "--smooth", paramLabel = "DECAY", description = "Also draw the loss's moving average, such as 0.9.")
    double smoothing;

    @Option(
            names = "--step",
            paramLabel = "N",
            converter = StepConverter.class,
            description = "The checkpoint for charts of one. Default: last")
    long step = Selection.LAST_STEP;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    abstract boolean isOverSeeds();

    /** Returns what to tell the user. */
    abstract List<String> write(Selection selection, List<Panel> panels, Printer printer, Path folder)
            throws IOException;

    @Override
    void run(Terminal terminal) throws IOException {
        Printer printer = new Printer(width);
        Path folder =
                Objects.requireNonNullElse(out, Path.of(requireNonNull(spec).name()));
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InvalidInputException("--out: " + folder + " is a file; give a directory");
        }
        options.requireRuns();
        try (Lab lab = options.openLab(terminal::note)) {
            LiveLog live = lab.live();
            Selection selection = new Selection(
                    members(names.isEmpty() ? live.views() : RunView.matching(names, live.views())),
                    axis,
                    isOverSeeds(),
                    smoothing,
                    step);
            Catalogue catalogue =
                    new Catalogue(selection, new ShardFinder(lab.workspace().log()));
            List<Panel> panels = metrics.isEmpty() ? usual(catalogue) : catalogue.named(metrics);
            write(selection, panels, printer, Files.createDirectories(folder)).forEach(terminal::result);
        }
    }

    /** The charts to write if none are named. */
    List<Panel> usual(Catalogue catalogue) {
        return catalogue.usual();
    }

    private List<Selection.Member> members(List<RunView> runs) {
        if (runs.isEmpty()) {
            throw new InvalidInputException("there are no runs; start one with raven demo");
        }
        if (!labels.isEmpty()
                && (labels.size() != runs.size() || Set.copyOf(labels).size() < labels.size())) {
            throw new InvalidInputException(
                    "--label: there are " + runs.size() + " runs; give each a label of its own");
        }
        return IntStream.range(0, runs.size())
                .mapToObj(i -> new Selection.Member(
                        runs.get(i), labels.isEmpty() ? runs.get(i).name() : labels.get(i), i))
                .toList();
    }
}
