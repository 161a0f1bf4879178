package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.dashboard.figures.Trim;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.print.Size;
import org.ravenstream.lab.Lab;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.shards.ShardFinder;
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
            description = "Only these, such as c3,loss,rules-c3, or logged scalars. valid+c3 overlays.")
    List<String> metrics = new ArrayList<>();

    @Option(names = "--label", paramLabel = "TEXT", description = "What to call each run, in order.")
    List<String> labels = new ArrayList<>();

    @Option(names = "--width", paramLabel = "POINTS", description = "Of each plot. Default: " + Printer.DEFAULT_WIDTH)
    int width = Printer.DEFAULT_WIDTH;

    @Option(names = "--size", paramLabel = "WxH", description = "On paper, with the legend: 3.25x2in, or cm, mm, pt.")
    String size = "";

    @Option(names = "--font-size", paramLabel = "POINTS", description = "Of the smallest type. Default: 7 or more")
    @Nullable
    Double fontSize;

    @Option(names = "--xlim", paramLabel = "A..B", description = "The x axis's limits, of which one may be left out.")
    String across = Trim.OPEN;

    @Option(names = "--ylim", paramLabel = "A..B", description = "The same for y.")
    String up = Trim.OPEN;

    @Option(names = "--hide", paramLabel = "WORD", split = ",", description = "Leave out lines whose label has it.")
    List<String> hidden = new ArrayList<>();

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
    abstract List<String> write(Catalogue catalogue, Trim trim, Printer printer, Path folder) throws IOException;

    @Override
    void run(Terminal terminal) throws IOException {
        boolean isSized = requireNonNull(spec).commandLine().getParseResult().hasMatchedOption("--size");
        refuse(isSized ? Stream.of("--width") : Stream.empty(), "does not go with --size");
        Printer printer = new Printer(isSized ? Size.parse(size) : Size.ofWidth(width), fontSize);
        Trim trim = Trim.parse(across, up, hidden);
        Path folder =
                Objects.requireNonNullElse(out, Path.of(requireNonNull(spec).name()));
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InvalidInputException("--out: " + folder + " is a file; give a directory");
        }
        options.requireRuns();
        try (Lab lab = options.openLab(terminal::note)) {
            List<RunView> all = lab.live().views();
            List<RunView> runs = names.isEmpty() ? all : RunView.matching(names, all);
            Selection selection = new Selection(Selection.labelled(runs, labels), axis, isOverSeeds(), smoothing, step);
            Catalogue catalogue =
                    new Catalogue(selection, new ShardFinder(lab.workspace().log()));
            write(catalogue, trim, printer, Files.createDirectories(folder)).forEach(terminal::result);
        }
    }

    final List<Panel> panels(Catalogue catalogue, Trim trim) {
        return trim.applyTo(metrics.isEmpty() ? usual(catalogue) : catalogue.named("--metric", metrics));
    }

    /** The charts to write if none are named. */
    List<Panel> usual(Catalogue catalogue) {
        return catalogue.usual();
    }
}
