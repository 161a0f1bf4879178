package org.ravenstream.dashboard.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.puzzles.AtomicFile;

/** Tables and plots of some runs, as files or as one page. */
public record Report(ReportTables tables, List<Panel> panels) {
    private static final String PAGE = """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
        <title>RavenStream report</title>
        <style>
        body { max-width: 1320px; margin: 24px auto; padding: 0 16px; font: 15px/1.5 system-ui, sans-serif; color: #1f2328; }
        table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
        th, td { padding: 5px 14px 5px 0; border-bottom: 1px solid #d9dde2; text-align: left; }
        figure { display: inline-block; width: 620px; max-width: 100%; margin: 12px 12px 12px 0; vertical-align: top; }
        figcaption { color: #59636e; font-size: 13px; }
        img { width: 100%; }
        </style>
        <h1>RavenStream report</h1>
        """;

    /** Writes each table as Markdown, CSV and LaTeX, each plot, and {@code report.md}, which shows them all. */
    public Path writeFiles(Path folder, Printer printer, Printer.Format format) throws IOException {
        StringBuilder index = new StringBuilder("# RavenStream report\n\n" + tables.method() + "\n");
        for (Table table : tables.all()) {
            write(folder.resolve(table.name() + ".md"), TableFormat.markdown(table));
            write(folder.resolve(table.name() + ".csv"), TableFormat.csv(table));
            write(folder.resolve(table.name() + ".tex"), TableFormat.latex(table));
            index.append("\n## ").append(table.title()).append("\n\n").append(TableFormat.markdown(table));
        }
        index.append("\n## Plots\n");
        new PlotFiles(printer, format, folder)
                .write(panels)
                .forEach((file, panel) -> index.append(format == Printer.Format.SVG ? "\n![" : "\n[")
                        .append(TableFormat.asMarkdownText(panel.title()))
                        .append("](")
                        .append(file.getFileName())
                        .append(")\n"));
        return write(folder.resolve("report.md"), index.toString());
    }

    /** Writes a page that needs no other file and runs no script. */
    public Path writePage(Path folder, Printer printer) throws IOException {
        StringBuilder page = new StringBuilder(PAGE + "<p>" + escapeHtml4(tables.method()) + "</p>\n");
        for (Table table : tables.all()) {
            page.append("<h2>" + table.title() + "</h2>\n" + TableFormat.html(table) + "\n");
        }
        page.append("<h2>Plots</h2>\n");
        for (Panel panel : panels) {
            Chart chart = panel.chart();
            if (!chart.isEmpty()) {
                ByteArrayOutputStream svg = new ByteArrayOutputStream();
                printer.write(chart, Printer.Format.SVG, svg);
                page.append(String.format(
                        Locale.ROOT,
                        "<figure><img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\"><figcaption>%s</figcaption></figure>%n",
                        escapeHtml4(chart.title()),
                        Base64.getEncoder().encodeToString(svg.toByteArray()),
                        escapeHtml4(panel.note())));
            }
        }
        return write(folder.resolve("report.html"), page.append("</html>\n").toString());
    }

    private static Path write(Path file, String text) throws IOException {
        AtomicFile.write(file, out -> out.write(text.getBytes(UTF_8)));
        return file;
    }
}
