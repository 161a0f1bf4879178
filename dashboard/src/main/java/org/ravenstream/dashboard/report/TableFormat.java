package org.ravenstream.dashboard.report;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.text.StringEscapeUtils;
import org.ravenstream.runs.view.Formats;

/** The ways to write a table. In each, a run's name stays text. */
public final class TableFormat {
    private static final String PLUS_MINUS = "\u00b1";
    private static final Map<String, String> LATEX_WORDS = Map.ofEntries(
            entry("\\", "\\textbackslash{}"),
            entry("~", "\\textasciitilde{}"),
            entry("^", "\\textasciicircum{}"),
            entry("<", "\\textless{}"),
            entry(">", "\\textgreater{}"),
            entry("|", "\\textbar{}"),
            entry("[", "{[}"),
            entry("*", "{*}"));

    private TableFormat() {}

    public static String markdown(Table table) {
        List<String> lines = new ArrayList<>(table.lines(TableFormat::asMarkdownText, PLUS_MINUS).stream()
                .map(cells -> "| " + String.join(" | ", cells) + " |")
                .toList());
        lines.add(
                1,
                "|" + "---|".repeat(table.headings().size())
                        + "---:|".repeat(table.figures().size()));
        return String.join("\n", lines) + "\n";
    }

    /** It needs the package booktabs. */
    static String latex(Table table) {
        List<String> lines = new ArrayList<>(table.lines(TableFormat::asLatexText, "$\\pm$").stream()
                .map(cells -> String.join(" & ", cells) + " \\\\")
                .toList());
        lines.add(1, "\\midrule");
        return "\\begin{tabular}{" + "l".repeat(table.headings().size())
                + "r".repeat(table.figures().size()) + "}\n\\toprule\n" + String.join("\n", lines)
                + "\n\\bottomrule\n\\end{tabular}\n";
    }

    static String html(Table table) {
        List<List<String>> lines = table.lines(StringEscapeUtils::escapeHtml4, "&plusmn;");
        return IntStream.range(0, lines.size())
                .mapToObj(row -> lines.get(row).stream()
                        .map(cell -> row == 0 ? "<th>" + cell + "</th>" : "<td>" + cell + "</td>")
                        .collect(joining("", "<tr>", "</tr>")))
                .collect(joining("\n", "<table>\n", "\n</table>"));
    }

    /** Each figure has five columns of whole-precision numbers. */
    static String csv(Table table) throws IOException {
        StringBuilder text = new StringBuilder();
        CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180);
        printer.printRecord(Stream.concat(
                table.headings().stream(),
                table.figures().stream()
                        .flatMap(figure -> Stream.of(
                                figure, figure + " sd", figure + " published", figure + " low", figure + " high"))));
        for (Table.Row row : table.rows()) {
            printer.printRecord(Stream.concat(
                    row.texts().stream().map(Formats::asCsvText),
                    row.cells().stream()
                            .flatMap(cell -> Stream.of(
                                    cell.mean(), cell.spread(), cell.published(), cell.bound(-1), cell.bound(1)))
                            .map(value -> value.map(String::valueOf).orElse(""))));
        }
        return text.toString();
    }

    static String asMarkdownText(String text) {
        return text.replaceAll("[\\\\`*_\\[\\]<>|&~$!#]", "\\\\$0").replaceAll("\\R", " ");
    }

    private static String asLatexText(String text) {
        return Pattern.compile("[\\\\~^<>|\\[*&%$#_{}]")
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(LATEX_WORDS.getOrDefault(found.group(), "\\" + found.group())));
    }
}
