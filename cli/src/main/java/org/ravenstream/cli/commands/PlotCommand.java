package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.report.PlotFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "plot",
        description = "Write the dashboard's figures as files, with no browser.",
        footer = "%nExample: raven plot demo demo-dit --out plots --metric c3,valid --format pdf")
public final class PlotCommand extends FiguresCommand {
    @Option(names = "--seeds", description = "Draw runs that differ only in their seed as a mean and a range.")
    boolean overSeeds;

    @Override
    boolean isOverSeeds() {
        return overSeeds;
    }

    @Override
    List<String> write(Selection selection, List<Panel> panels, Printer printer, Path folder) throws IOException {
        List<String> files = PlotFiles.write(panels, printer, format, folder).keySet().stream()
                .map(Path::toString)
                .toList();
        if (files.isEmpty()) {
            throw new IllegalStateException(
                    "there is nothing to plot. " + panels.get(0).whenEmpty());
        }
        return files;
    }
}
