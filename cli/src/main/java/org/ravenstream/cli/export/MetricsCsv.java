package org.ravenstream.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.ravenstream.cli.view.FigureRow;
import org.ravenstream.cli.view.Formats;
import org.ravenstream.eventlog.state.Results;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.schemas.events.Metrics;

/** Every figure of some runs, one to a row. */
public final class MetricsCsv {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setHeader(
                    "run,step,evaluator,version,recipe,name,labels,value,count,total,low,high,final,meanFromStep,solver"
                            .split(",", -1))
            .get();

    private MetricsCsv() {}

    public static List<FigureRow> rows(List<Run> runs, Results results) {
        List<FigureRow> rows = new ArrayList<>();
        for (Run run : runs) {
            Lists.reverse(results.curveBackwards(run).toList()).forEach(point -> rows.add(FigureRow.loss(run, point)));
            for (Metrics metrics : results.metrics(run)) {
                metrics.getFigures().forEach(figure -> rows.add(FigureRow.of(run, metrics, figure)));
            }
        }
        return rows;
    }

    public static void write(List<FigureRow> rows, Path file) throws IOException {
        AtomicFile.write(file, out -> {
            CSVPrinter printer = new CSVPrinter(new OutputStreamWriter(out, UTF_8), FORMAT);
            for (FigureRow row : rows) {
                printer.printRecord(
                        asText(row.run()),
                        row.step(),
                        asText(row.evaluator()),
                        row.version(),
                        asText(row.recipe()),
                        asText(row.name()),
                        asText(Formats.pairs(row.labels())),
                        row.value(),
                        row.count(),
                        row.total(),
                        row.low(),
                        row.high(),
                        row.isFinal(),
                        row.meanFromStep(),
                        asText(row.solver()));
            }
            printer.flush();
        });
    }

    /** A spreadsheet would run text that starts like a formula. */
    private static String asText(String text) {
        return text.matches("(?s)\\s*[=+\\-@].*") ? "'" + text : text;
    }
}
