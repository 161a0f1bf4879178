package org.ravenstream.dashboard.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;

class PrinterTest {
    @ParameterizedTest
    @CsvSource({
        "0, 3e-6, 0.000002",
        "3e-4, 3e-4, 0.00031",
        "1e-12, 3e-12, 2E-12",
        "4e12, 4e12, '4,000,000,000,000'",
        "0, 1e30, 1E30",
        "-1.7e308, 1.7e308, 1E300",
        "-Infinity, 0.25, 0.25",
        "NaN, NaN, title"
    })
    void valuesOfAnySizeGetTicksThatTellThem(double first, double last, String text) throws IOException {
        Series line = new Series("a", 0, 0, Series.Style.LINE, List.of(Point.at(0, first), Point.at(100, last)));
        ByteArrayOutputStream svg = new ByteArrayOutputStream();

        new Printer(Printer.DEFAULT_WIDTH)
                .write(
                        new Plot("title", Plot.Axis.linear("x"), Plot.Axis.linear("y"), List.of(line)),
                        Printer.Format.SVG,
                        svg);

        assertThat(svg.toString(UTF_8)).contains(">" + text + "<");
    }
}
