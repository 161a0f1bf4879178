package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.PanelRequest;
import org.ravenstream.dashboard.figures.Trim;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.report.PlotFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "plot",
        description = "Write the dashboard's figures as files, with no browser.",
        footer = "%nExample: raven plot demo demo-dit --metric valid+c3 --size 3.25x2in --format pdf")
public final class PlotCommand extends FiguresCommand {
    @Option(names = "--seeds", description = "Draw runs that differ only in their seed as a mean and a range.")
    boolean overSeeds;

    @Option(names = "--panel", paramLabel = "CHART", description = "A panel of one figure, such as c3,run=a,x=log.")
    List<String> parts = new ArrayList<>();

    @Option(names = "--columns", paramLabel = "N", description = "How many panels stand in a row.")
    @Nullable
    Integer columns;

    @Override
    boolean isOverSeeds() {
        return overSeeds;
    }

    @Override
    List<String> write(Catalogue catalogue, Trim trim, Printer printer, Path folder) throws IOException {
        PlotFiles files = new PlotFiles(printer, format, folder);
        if (parts.isEmpty()) {
            refuse(Stream.of("--columns"), "needs --panel");
            return files.writeEach(panels(catalogue, trim));
        }
        refuse(Stream.of("--metric"), "does not go with --panel");
        return files.writeFigure(PanelRequest.charts(parts, catalogue, trim), columns);
    }
}
