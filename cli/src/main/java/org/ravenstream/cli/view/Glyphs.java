package org.ravenstream.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The characters that the live view draws with.
 *
 * @param levels of a sparkline, rising
 * @param bar a progress bar's full and empty cell
 * @param shapes one for each shape's number
 */
record Glyphs(String levels, String bar, String shapes, char rule, char empty) {
    static final Glyphs UNICODE = new Glyphs("▁▂▃▄▅▆▇█", "█░", "●▲■◆★+▼", '━', '·');
    static final Glyphs ASCII = new Glyphs("_.-~=*#", "#.", "o^#x*+v", '-', '.');

    static Glyphs forThisTerminal() {
        return Charset.defaultCharset().equals(UTF_8) ? UNICODE : ASCII;
    }

    String bar(double share, int width) {
        int full = (int) Math.round(width * Math.max(0, Math.min(1, share)));
        return bar.substring(0, 1).repeat(full) + bar.substring(1).repeat(width - full);
    }

    /** Each character is the greatest of an equal part of the values, so that no spike is hidden. */
    String sparkline(List<Double> values, int width) {
        int parts = Math.min(width, values.size());
        double[] peaks = IntStream.range(0, parts)
                .mapToDouble(part -> values
                        .subList((int) ((long) part * values.size() / parts), (int)
                                ((part + 1L) * values.size() / parts))
                        .stream()
                        .mapToDouble(Double::doubleValue)
                        .filter(Double::isFinite)
                        .max()
                        .orElse(Double.NaN))
                .toArray();
        DoubleSummaryStatistics range =
                DoubleStream.of(peaks).filter(Double::isFinite).summaryStatistics();
        double span = Math.max(Double.MIN_NORMAL, range.getMax() - range.getMin());
        return DoubleStream.of(peaks)
                .mapToObj(peak -> Double.isNaN(peak)
                        ? " "
                        : String.valueOf(levels.charAt(
                                (int) Math.round((levels.length() - 1) * (peak - range.getMin()) / span))))
                .collect(joining());
    }
}
