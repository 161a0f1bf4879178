package org.ravenstream.lab.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.runs.view.FigureRow;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RunView;

/** Every figure of some runs, one to a row. */
public final class MetricsCsv {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setHeader(
                    "run,step,evaluator,version,recipe,name,labels,value,count,total,low,high,final,meanFromStep,solver"
                            .split(",", -1))
            .get();

    private MetricsCsv() {}

    /** Returns the number of rows. */
    public static long write(List<RunView> runs, Path file) throws IOException {
        AtomicFile.write(file, out -> print(runs, out));
        return runs.stream().mapToLong(run -> rows(run).count()).sum();
    }

    private static Stream<FigureRow> rows(RunView run) {
        return Stream.concat(
                IntStream.range(0, run.curve().size()).mapToObj(point -> FigureRow.loss(run, point)),
                run.cards().all().stream()
                        .flatMap(card ->
                                card.figures().stream().flatMap(figure -> FigureRow.binsOf(run, card, figure))));
    }

    private static void print(List<RunView> runs, OutputStream out) throws IOException {
        CSVPrinter printer = new CSVPrinter(new OutputStreamWriter(out, UTF_8), FORMAT);
        for (RunView run : runs) {
            for (FigureRow row : rows(run).toList()) {
                printer.printRecord(
                        Formats.asCsvText(row.run()),
                        row.step(),
                        Formats.asCsvText(row.evaluator()),
                        row.version(),
                        Formats.asCsvText(row.recipe()),
                        Formats.asCsvText(row.name()),
                        Formats.asCsvText(Formats.pairs(row.labels())),
                        row.value(),
                        row.count(),
                        row.total(),
                        row.low(),
                        row.high(),
                        row.isFinal(),
                        row.meanFromStep(),
                        Formats.asCsvText(row.solver()));
            }
        }
        printer.flush();
    }
}
