package org.ravenstream.dashboard.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Range;
import java.awt.Font;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.puzzles.InvalidInputException;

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
        assertThat(Proof.of("3.25x2in", plot(line)).misplaced()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"3.25x2in, 234, 144", "8.5x5cm, 240.94, 141.73", "' 90 MM × 2 in', 255.12, 144", "1440x900pt, 1440, 900"
    })
    void aFigureHasItsSizeAndLegibleEmbeddedType(String size, float width, float height) throws IOException {
        Proof proof = Proof.of(size, crowded());

        assertThat(proof.page().getWidth()).isEqualTo(width);
        assertThat(proof.page().getHeight()).isEqualTo(height);
        assertThat(proof.glyphs()).isNotEmpty().allMatch(glyph -> glyph.isEmbedded() && glyph.size() > 6.99);
    }

    @ParameterizedTest
    @CsvSource({
        "3.25x2, not a size",
        "3in, not a size",
        "-3x2in, not a size",
        "'3,25x2in', not a size",
        "3x2px, not a size",
        "'', not a size",
        "3.25x2pt, out of range",
        "0x2in, out of range",
        "640x480in, out of range"
    })
    void aBadSizeIsRefused(String size, String cause) {
        assertThatThrownBy(() -> Size.parse(size))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aSizeThatLeavesNoRoomIsRefused() {
        assertThatThrownBy(() -> Proof.of("2x1in", crowded(), map(), crowded()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("no room for 3 panels");
    }

    @Test
    void theFontSizeCanBeChosen() throws IOException {
        Proof proof = Proof.of(new Printer(Size.parse("3.25x2in"), 9.0), plot(line("a", 0, 0, 10)));

        assertThat(proof.glyphs().stream().mapToDouble(Proof.Glyph::size).min().orElseThrow())
                .isCloseTo(9, within(0.01));
        assertThatThrownBy(() -> new Printer(Size.parse("3.25x2in"), Double.NaN))
                .hasMessageContaining("give 5 to 72");
    }

    @Test
    void anSvgHasItsSizeAndBringsItsFont() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Printer(Size.parse("3.25x2in"), null).write(plot(line("Ωж模", 0, 0, 1)), Printer.Format.SVG, out);
        String svg = out.toString(UTF_8);

        assertThat(svg).contains("width=\"234pt\"", "height=\"144pt\"", ">Ωж模<");
        byte[] file = Base64.getDecoder().decode(svg.replaceFirst("(?s).*base64,([^)]*).*", "$1"));
        Font font = Font.createFont(Font.TRUETYPE_FONT, new ByteArrayInputStream(file));
        assertThat(font.canDisplayUpTo("titleΩжQ")).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"模型", "🙂", "שלום", "نموذج", "x\u0301", "a\u200bb\u2028\ufeff\u00ad", "\ud800\0\t\uffff", "⊕∀"})
    void noCharacterFailsAPdf(String odd) throws IOException {
        Plot.Axis axis = new Plot.Axis(odd, false, List.of(odd, "b"));
        Plot plot = new Plot(
                odd,
                axis,
                Plot.Axis.linear(odd),
                List.of(line(odd, 0, 0, 1), line("Ωж", 1, 0, 1)),
                List.of(new Plot.Guide(odd, 0.5)),
                List.of());

        Proof proof = Proof.of("5x3in", plot);

        assertThat(proof.text()).contains("|Ωж|");
        assertThat(proof.glyphs()).allMatch(Proof.Glyph::isEmbedded);
    }

    @Test
    void aCharacterThatNoFontHasIsWrittenAsItsNumber() throws IOException {
        String unassigned = Character.toString(0x50000);

        assertThat(Proof.of("3.25x2in", plot(line("run " + unassigned, 0, 0, 1)))
                        .text())
                .contains("|run <U+50000>|");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.2x2in", "3.25x2in", "3.25x5in", "7x2in", "20x12in"})
    void noTextLiesOnAnotherOrLeavesThePage(String size) throws IOException {
        assertThat(Proof.of(size, crowded()).misplaced()).isEmpty();
        assertThat(Proof.of(size, map()).misplaced()).isEmpty();
    }

    @Test
    void aDenseMapKeepsEveryRowsNameAndSomeOfItsNumbers() throws IOException {
        List<String> rows = IntStream.range(0, 25)
                .mapToObj(i -> "position progression" + (char) ('a' + i))
                .toList();
        List<String> codes = IntStream.range(0, 64).mapToObj(String::valueOf).toList();
        List<Heatmap.Cell> cells = Collections.nCopies(25 * 64, new Heatmap.Cell("", 0.5, false));
        Heatmap map = new Heatmap(
                "",
                new Plot.Axis("code", false, codes),
                new Plot.Axis("rule", false, rows),
                "share",
                0,
                1,
                0,
                cells,
                "");

        Proof proof = Proof.of(new Printer(Printer.DEFAULT_WIDTH), map);

        assertThat(proof.text()).contains(rows).contains("|0|", "|60|");
        assertThat(proof.misplaced()).isEmpty();
    }

    @Test
    void aMapWritesOnlyNothingAsZero() throws IOException {
        Heatmap map = new Heatmap(
                "",
                new Plot.Axis("relation", false, List.of("xor", "or")),
                new Plot.Axis("attribute", false, List.of("position")),
                "share",
                0,
                1,
                0,
                List.of(new Heatmap.Cell("", 1 / 4096.0, false), new Heatmap.Cell("", 0, false)),
                "");

        assertThat(Proof.of("3.25x2in", map).text()).contains("|<.001|0.000|");
    }

    @Test
    void crowdedGuidesAndEveryColumnOfAMapKeepTheirLabels() throws IOException {
        assertThat(Proof.of("3.25x2.5in", crowded()).text())
                .contains("|chance|", "|by copying|", "|emergence|", "|peak|", "|decline|");
        assertThat(Proof.of("2.2x2in", map()).text()).contains("|const|-2|-1|+1|+2|sum|diff|xor|or|and|", "|held out|");
    }

    @ParameterizedTest
    @CsvSource({
        "10, 1e6, |10|100|1k|10k|100k|1M|",
        "5, 100, |5|10|20|50|100|",
        "1000, 1100, '|1,000|1,020|1,040|1,060|1,080|1,100|'",
        "1e-12, 1e-3, |1E-12|1E-10|1E-8|1E-6|0.0001|"
    })
    void aLogarithmicAxisHasRoundTicks(double first, double last, String ticks) throws IOException {
        Plot plot = new Plot(
                "title", Plot.Axis.logarithmic("x"), Plot.Axis.linear("y"), List.of(line("a", 0, first, last)));

        assertThat(Proof.of("3.25x2in", plot).text()).contains(ticks);
    }

    @Test
    void axesKeepToTheirLimitsAndCutTheLines() throws IOException {
        Plot plot = plot(line("", 1, 0, 100));

        assertThat(Proof.of("3.25x2in", plot.within(Range.closed(40.0, 60.0), Range.closed(-1.0, 3.0)))
                        .text())
                .contains("|40|", "|60|", "|-1|", "|3|")
                .doesNotContain("|35|", "|65|", "|100|");
        assertThat(Proof.of("3.25x2in", plot.within(Range.atLeast(50.0), Range.all()))
                        .text())
                .contains("|50|", "|100|", "|0.6|")
                .doesNotContain("|0|", "|0.2|");
        assertThat(pixelsOf(1, Proof.of("3.25x2in", plot))).isPositive();
        assertThat(pixelsOf(1, Proof.of("3.25x2in", plot.within(Range.all(), Range.closed(2.0, 3.0)))))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"1e9, 1e308", "-1e308, 1e308", "1e301, 1e308", "1, 1.0000000000000002", "0, 1e-320"})
    void limitsOfAnySizeArePrinted(double low, double high) throws IOException {
        for (Plot.Axis axis : List.of(Plot.Axis.linear("x"), Plot.Axis.logarithmic("x"))) {
            for (Range<Double> limits : List.of(Range.closed(low, high), Range.atLeast(low), Range.atMost(high))) {
                Plot plot = new Plot("title", axis, axis, List.of(line("a", 0, 0, 100))).within(limits, limits);

                assertThat(Proof.of("5x3in", plot).misplaced()).as("%s", limits).isEmpty();
            }
        }
    }

    @Test
    void panelsAreLetteredAndShareOneLegend() throws IOException {
        Plot first = plot(line("one", 0, 0, 1), line("two", 1, 0, 1));
        Plot second = plot(line("two", 0, 0, 1), line("one", 1, 0, 1));

        assertThat(Proof.of("7x2in", first, second).text())
                .containsOnlyOnce("(a)")
                .containsOnlyOnce("(b)")
                .containsOnlyOnce("one")
                .endsWith("|one|two|");
        Proof mixed = Proof.of("7x4in", first, map(), second, plot(line("three", 0, 0, 1)));
        assertThat(mixed.text()).endsWith("|(a, c)|one|two|(b)|held out|(d)|three|");
        assertThat(mixed.misplaced()).isEmpty();
    }

    @Test
    void aLabelKeepsItsPenInEveryPanelAndNoPanelHasAPenTwice() {
        Pens pens = new Pens();
        Pen one = pens.of(List.of(line("one", 0, 0, 1))).get(0);
        Pen two = pens.of(List.of(line("two", 0, 0, 1))).get(0);

        assertThat(two).isEqualTo(one);
        assertThat(pens.of(List.of(line("new", 0, 0, 1), line("one", 1, 0, 1), line("two", 2, 0, 1))))
                .doesNotHaveDuplicates()
                .element(1)
                .isEqualTo(one);
    }

    @ParameterizedTest
    @CsvSource({"1, |a|b|rows|matrices|", "2, |a: rows|a: matrices|b: rows|b: matrices|"})
    void theLegendNamesRunsAndFiguresOnceIfTheirLinesAgree(int lastDash, String legend) throws IOException {
        List<Point> points = line("", 0, 0, 1).points();
        Plot plot = plot(
                Series.marked("a: rows", 0, 0, points),
                Series.marked("a: matrices", 0, 1, points),
                Series.marked("b: rows", 1, 0, points),
                Series.marked("b: matrices", 1, lastDash, points));

        assertThat(Proof.of("3.25x2in", plot).text()).endsWith(legend);
    }

    private static long pixelsOf(int colour, Proof proof) throws IOException {
        BufferedImage picture = proof.picture();
        int[] pixels = picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
        return IntStream.of(pixels)
                .filter(pixel -> pixel == Palette.SERIES.get(colour).getRGB())
                .count();
    }

    /** Rises from 0 to 1, inside a band. */
    private static Series line(String label, int colour, double first, double last) {
        return new Series(
                label,
                colour,
                0,
                Series.Style.LINE,
                IntStream.rangeClosed(0, 50)
                        .mapToObj(i -> new Point(
                                first + (last - first) * i / 50, i / 50.0, i / 51.0, i / 49.0, i, false, "", null))
                        .toList());
    }

    private static Plot plot(Series... lines) {
        return new Plot("title", Plot.Axis.linear("x"), Plot.Axis.linear("y"), List.of(lines));
    }

    private static Chart crowded() {
        return new Plot(
                "A title that is much too long for one column of a paper, and goes on",
                Plot.Axis.linear("step"),
                Plot.Axis.linear("share of the matrices that are consistent"),
                List.of(
                        line("a/sweep/of/many/settings/per-rule=40000/held-out=none/width=128/seed=1", 0, 0, 1e6),
                        line("b", 1, 0, 5e5)),
                List.of(new Plot.Guide("chance", 0.15), new Plot.Guide("by copying", 0.16)),
                List.of(
                        new Plot.Guide("emergence", 1000),
                        new Plot.Guide("peak", 2000),
                        new Plot.Guide("decline", 1e6)));
    }

    private static Chart map() {
        return new Heatmap(
                "map",
                new Plot.Axis(
                        "relation", false, List.of("const", "-2", "-1", "+1", "+2", "sum", "diff", "xor", "or", "and")),
                new Plot.Axis("attribute", false, List.of("shape", "size", "colour", "number, position")),
                "share",
                0,
                1,
                0,
                IntStream.range(0, 40)
                        .mapToObj(i -> new Heatmap.Cell("", i == 5 ? Double.NaN : i / 40.0, i == 1))
                        .toList(),
                "held out");
    }
}
