package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.dashboard.figures.Trim;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.report.Report;
import org.ravenstream.dashboard.report.ReportTables;
import org.ravenstream.dashboard.report.TableFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Write tables over seeds, beside the paper's figures, and plots.",
        footer = "%nExample: raven report laptop --out report --html")
public final class ReportCommand extends FiguresCommand {
    /** Beyond this, the charts of single runs would drown those that compare them. */
    private static final int MAX_RUNS_IN_DETAIL = 4;

    @Option(names = "--html", description = "Write only report.html, one page that needs no other file.")
    boolean html;

    @Option(
            names = "--last",
            paramLabel = "N",
            description = "Average the last N checkpoints; the paper takes 10. Default: 1")
    int last = 1;

    @Override
    void run(Terminal terminal) throws IOException {
        if (html) {
            refuse(Stream.of("--format"), "does not go with --html, whose plots are SVG");
        }
        super.run(terminal);
    }

    @Override
    boolean isOverSeeds() {
        return true;
    }

    @Override
    List<Panel> usual(Catalogue catalogue) {
        List<Selection.Member> members = catalogue.selection().members();
        return catalogue.usual().stream()
                .filter(panel -> members.size() <= MAX_RUNS_IN_DETAIL
                        || members.stream().noneMatch(member -> member.label().equals(panel.subject())))
                .toList();
    }

    @Override
    List<String> write(Catalogue catalogue, Trim trim, Printer printer, Path folder) throws IOException {
        Report report =
                new Report(new ReportTables(catalogue.selection(), catalogue.finder(), last), panels(catalogue, trim));
        Path file = html ? report.writePage(folder, printer) : report.writeFiles(folder, printer, format);
        return Stream.concat(TableFormat.markdown(report.tables().results()).lines(), Stream.of("", "Wrote " + file))
                .toList();
    }
}
