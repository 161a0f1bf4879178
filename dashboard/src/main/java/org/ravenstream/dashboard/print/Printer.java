package org.ravenstream.dashboard.print;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.text.TextUtils;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.ChartCsv;
import org.ravenstream.dashboard.chart.Sheet;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Writes charts as files with real text, with no browser and no display.
 *
 * @param fontSize of the smallest type, in points; null to suit the size
 */
public record Printer(Size size, @Nullable Double fontSize) {
    public static final int DEFAULT_WIDTH = 640;
    private static final int MIN_FONT_SIZE = 5;
    private static final int MAX_FONT_SIZE = 72;

    /** In points: the smallest type that journals ask for, and the width of a column, beyond which it grows. */
    private static final double LEGIBLE = 7;

    private static final double COLUMN = 240;

    static {
        System.setProperty("java.awt.headless", "true");
        // Otherwise turned text becomes outlines, and widths are rounded to whole points.
        TextUtils.setDrawStringsWithFontAttributes(false);
        TextUtils.setUseDrawRotatedStringWorkaround(false);
        TextUtils.setUseFontMetricsGetStringBounds(true);
    }

    /** The kinds of file. */
    public enum Format {
        SVG("image/svg+xml"),
        PDF("application/pdf"),
        CSV("text/csv; charset=utf-8");

        public final String contentType;

        Format(String contentType) {
            this.contentType = contentType;
        }

        public String extension() {
            return "." + name().toLowerCase(Locale.ROOT);
        }
    }

    public Printer {
        if (fontSize != null && !(fontSize >= MIN_FONT_SIZE && fontSize <= MAX_FONT_SIZE)) {
            throw new InvalidInputException(
                    "--font-size: " + fontSize + " is out of range; give " + MIN_FONT_SIZE + " to " + MAX_FONT_SIZE);
        }
    }

    /** @param width in points */
    public Printer(int width) {
        this(Size.ofWidth(width), null);
    }

    public void write(Chart chart, Format format, OutputStream out) throws IOException {
        write(new Sheet(List.of(chart), 1), format, out);
    }

    /** A CSV file holds only the first chart. */
    public void write(Sheet sheet, Format format, OutputStream out) throws IOException {
        switch (format) {
            case SVG -> SvgFile.write(layOut(sheet, false), size.height().isPresent() ? "pt" : "", out);
            case PDF -> PdfFile.write(layOut(sheet, true), out);
            case CSV -> ChartCsv.write(sheet.charts().get(0), out);
        }
    }

    private Layout layOut(Sheet sheet, boolean spellsOut) {
        // A low panel gets the type of a narrow one.
        double panel = Math.min(
                size.width() / sheet.columns(), 1.6 * size.height().orElse(Double.POSITIVE_INFINITY) / sheet.rows());
        double em = fontSize != null ? fontSize : LEGIBLE + Math.floor(Math.max(0, panel - COLUMN) / 130);
        return new Layout(sheet, size, new Lettering(em, spellsOut));
    }
}
