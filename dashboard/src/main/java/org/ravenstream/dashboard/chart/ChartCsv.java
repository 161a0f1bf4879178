package org.ravenstream.dashboard.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.ravenstream.runs.view.Formats;

/** A map's cells, or a plot's points within the limits of x, never thinned. */
public final class ChartCsv {
    private ChartCsv() {}

    public static void write(Chart chart, OutputStream out) throws IOException {
        CSVPrinter printer = new CSVPrinter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)), CSVFormat.RFC4180);
        if (chart instanceof Plot plot) {
            printer.printRecord(
                    "series",
                    "label",
                    "step",
                    "x: " + plot.x().title(),
                    "y: " + plot.y().title(),
                    "low",
                    "high",
                    "final");
            for (Series series : plot.series()) {
                String name = Formats.asCsvText(series.label());
                for (Point point : Iterables.filter(
                        series.points(), each -> plot.x().limits().contains(each.x()))) {
                    Object x = plot.x().categories().isEmpty()
                            ? plain(point.x())
                            : plot.x().categories().get((int) point.x());
                    printer.printRecord(
                            name,
                            Formats.asCsvText(point.label()),
                            point.step(),
                            x,
                            point.y(),
                            plain(point.low()),
                            plain(point.high()),
                            !point.unfinished());
                }
            }
        } else if (chart instanceof Heatmap map) {
            printer.printRecord("label", "row", "column", "step", "value", "low", "high", "framed");
            for (int i = 0; i < map.cells().size(); i++) {
                Heatmap.Cell cell = map.cells().get(i);
                printer.printRecord(
                        cell.label(),
                        i / map.columns(),
                        i % map.columns(),
                        map.step(),
                        plain(cell.value()),
                        plain(cell.low()),
                        plain(cell.high()),
                        cell.framed());
            }
        }
        printer.flush();
    }

    private static String plain(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : "";
    }
}
