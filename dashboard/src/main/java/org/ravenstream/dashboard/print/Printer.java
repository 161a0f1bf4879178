package org.ravenstream.dashboard.print;

import com.google.common.collect.Range;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2DFontTextDrawerDefaultFonts;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.ui.RectangleInsets;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.ChartCsv;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.puzzles.InvalidInputException;
import org.w3c.dom.Element;

/**
 * Writes charts as files with real text, with no browser and no display.
 *
 * @param width in points
 * @param shown the range of x
 */
public record Printer(int width, Range<Double> shown) {
    public static final int DEFAULT_WIDTH = 640;
    private static final int MIN_WIDTH = 240;
    private static final int MAX_WIDTH = 4000;
    private static final int LEGEND_LINE = 17;

    static {
        System.setProperty("java.awt.headless", "true");
        // Otherwise turned text, such as an axis's title, becomes outlines.
        TextUtils.setDrawStringsWithFontAttributes(false);
        TextUtils.setUseDrawRotatedStringWorkaround(false);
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
        if (width < MIN_WIDTH || width > MAX_WIDTH) {
            throw new InvalidInputException(
                    "a width of " + width + " is out of range; give " + MIN_WIDTH + " to " + MAX_WIDTH);
        }
    }

    public Printer(int width) {
        this(width, Range.all());
    }

    public void write(Chart chart, Format format, OutputStream out) throws IOException {
        switch (format) {
            case SVG -> writeSvg(chart, out);
            case PDF -> writePdf(chart, out);
            case CSV -> ChartCsv.write(chart, out);
        }
    }

    private void writeSvg(Chart chart, OutputStream out) throws IOException {
        SVGGeneratorContext context;
        try {
            context = SVGGeneratorContext.createDefault(
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument());
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
        context.setComment(null);
        context.setPrecision(2);
        SVGGraphics2D canvas = new SVGGraphics2D(context, false);
        canvas.setSVGCanvasSize(new Dimension(width, heightOf(chart)));
        draw(chart, canvas);
        Element root = canvas.getRoot();
        root.setAttribute("viewBox", "0 0 " + width + " " + heightOf(chart));
        // Batik's own writer adds a document type, which readers would fetch.
        try {
            TransformerFactory.newInstance().newTransformer().transform(new DOMSource(root), new StreamResult(out));
        } catch (TransformerException e) {
            throw new IOException(e);
        }
    }

    private void writePdf(Chart chart, OutputStream out) throws IOException {
        try (PDDocument document = new PDDocument();
                PdfBoxGraphics2DFontTextDrawerDefaultFonts fonts = new PdfBoxGraphics2DFontTextDrawerDefaultFonts()) {
            PdfBoxGraphics2D canvas = new PdfBoxGraphics2D(document, width, heightOf(chart));
            canvas.setFontTextDrawer(fonts);
            draw(chart, canvas);
            canvas.dispose();
            PDPage page = new PDPage(new PDRectangle(width, heightOf(chart)));
            document.addPage(page);
            try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                content.drawForm(canvas.getXFormObject());
            }
            document.save(out);
        }
    }

    private void draw(Chart chart, Graphics2D canvas) {
        // Four columns to a point look the same as all of them.
        JFreeChart printed = chart instanceof Plot plot
                ? PrintedPlot.of(plot.thinned(shown, 4 * width), shown)
                : PrintedHeatmap.of((Heatmap) chart);
        printed.setBackgroundPaint(Color.WHITE);
        printed.getTitle().setPaint(Palette.INK);
        printed.setPadding(new RectangleInsets(6, 2, 4, 10));
        printed.draw(canvas, new Rectangle2D.Double(0, 0, width, heightOf(chart)));
    }

    /** Room is added for the legend, at about six points a letter. */
    private int heightOf(Chart chart) {
        if (chart instanceof Plot plot) {
            int legend = plot.series().stream()
                    .mapToInt(series -> 45 + 6 * series.label().length())
                    .sum();
            return 60 + width / 2 + LEGEND_LINE * (1 + legend / width);
        }
        Heatmap map = (Heatmap) chart;
        return 100 + (int) (0.75 * width * map.y().categories().size() / Math.max(1, map.columns()));
    }
}
