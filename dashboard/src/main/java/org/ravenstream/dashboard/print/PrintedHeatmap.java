package org.ravenstream.dashboard.print;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYZDataset;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.runs.view.Formats;

/** A heat map beside its scale of colours, drawn by JFreeChart. */
final class PrintedHeatmap implements PrintedChart {
    private static final int SHADES = 64;
    private static final int MAX_NUMBERED_CELLS = 100;

    private final Heatmap map;
    private final Lettering lettering;
    private final PrintedAxis columns;
    private final PrintedAxis rows;
    private final PrintedAxis values;

    PrintedHeatmap(Heatmap map, Lettering lettering) {
        this.map = map;
        this.lettering = lettering;
        columns = names(map.x(), RectangleEdge.BOTTOM, lettering);
        rows = names(map.y(), RectangleEdge.LEFT, lettering);
        rows.setInverted(true);
        Scale range = new Scale(map.min(), map.max() > map.min() ? map.max() : map.min() + 1, false);
        values = new PrintedAxis(Plot.Axis.linear(map.unit()), range, RectangleEdge.RIGHT, lettering);
    }

    private static PrintedAxis names(Plot.Axis axis, RectangleEdge edge, Lettering lettering) {
        PrintedAxis names = new PrintedAxis(
                axis, new Scale(-0.5, Math.max(1, axis.categories().size()) - 0.5, false), edge, lettering);
        names.setTickMarksVisible(false);
        names.setAxisLineVisible(false);
        return names;
    }

    @Override
    public RectangleInsets margins(Rectangle2D area) {
        return new RectangleInsets(0, rows.depth(area), columns.depth(area), 2 * stripWidth() + values.depth(area));
    }

    @Override
    public double heightFor(double width) {
        double row = Math.max(1.2 * lettering.em(), Math.min(width / 8, 0.75 * width / Math.max(1, map.columns())));
        return 10 * lettering.em()
                + Math.max(6 * lettering.em(), row * map.y().categories().size());
    }

    @Override
    public List<Legend.Entry> entries() {
        return map.frameMeaning().isEmpty() ? List.of() : List.of(new Legend.Frame(map.frameMeaning()));
    }

    @Override
    public void draw(Graphics2D canvas, Rectangle2D area) {
        LookupPaintScale scale = new LookupPaintScale(values.getLowerBound(), values.getUpperBound(), Color.WHITE);
        for (int i = 0; i < SHADES; i++) {
            scale.add(map.min() + i * values.getRange().getLength() / SHADES, Palette.shade(i / (SHADES - 1.0)));
        }
        XYBlockRenderer renderer = new XYBlockRenderer();
        renderer.setPaintScale(scale);
        XYPlot plot = PrintedChart.bare(dataset(), columns, rows, renderer);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinesVisible(false);
        plot.draw(canvas, area, null, null, null);
        columns.drawTitle(canvas, area);
        rows.drawTitle(canvas, area);
        annotate(canvas, area);

        Rectangle2D strip =
                new Rectangle2D.Double(area.getMaxX() + stripWidth(), area.getY(), stripWidth(), area.getHeight());
        PaintScaleLegend key = new PaintScaleLegend(scale, values);
        key.setPosition(RectangleEdge.RIGHT);
        key.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
        key.setPadding(RectangleInsets.ZERO_INSETS);
        key.setSubdivisionCount(SHADES);
        key.setStripWidth(stripWidth());
        key.draw(canvas, strip);
        values.drawTitle(canvas, strip);
    }

    private double stripWidth() {
        return 0.6 * lettering.em();
    }

    private DefaultXYZDataset dataset() {
        DefaultXYZDataset dataset = new DefaultXYZDataset();
        int[] measured = IntStream.range(0, map.cells().size())
                .filter(cell -> Double.isFinite(map.cells().get(cell).value()))
                .toArray();
        double[][] xyz = new double[3][measured.length];
        for (int i = 0; i < measured.length; i++) {
            xyz[0][i] = measured[i] % map.columns();
            xyz[1][i] = Math.floorDiv(measured[i], map.columns());
            xyz[2][i] = values.getRange().constrain(map.cells().get(measured[i]).value());
        }
        dataset.addSeries(map.unit(), xyz);
        return dataset;
    }

    /** Frames cells, and gives their numbers if all fit. */
    private void annotate(Graphics2D canvas, Rectangle2D area) {
        double width = area.getWidth() / map.columns();
        double height = area.getHeight() / map.y().categories().size();
        double inset = 0.14 * lettering.em();
        boolean isNumbered = map.cells().size() <= MAX_NUMBERED_CELLS
                && map.cells().stream()
                        .map(this::numberOf)
                        .allMatch(number -> number.width() + 4 * inset < width && number.height() < height);
        for (int i = 0; i < map.cells().size(); i++) {
            Heatmap.Cell cell = map.cells().get(i);
            double left = area.getX() + i % map.columns() * width;
            double top = area.getY() + Math.floorDiv(i, map.columns()) * height;
            if (isNumbered) {
                Text number = numberOf(cell);
                canvas.setPaint(map.shade(cell.value()) > 0.55 ? Color.WHITE : Palette.INK);
                number.draw(canvas, left + (width - number.width()) / 2, top + (height - number.height()) / 2);
            }
            if (cell.framed()) {
                Legend.Frame.outline(
                        canvas,
                        new Rectangle2D.Double(left + inset, top + inset, width - 2 * inset, height - 2 * inset),
                        lettering.em());
            }
        }
    }

    private Text numberOf(Heatmap.Cell cell) {
        if (!Double.isFinite(cell.value())) {
            return lettering.small("");
        }
        return lettering.small(map.max() > 1 ? Formats.number(cell.value()) : share(cell.value()));
    }

    /** Only nothing is written as zero, since one matrix of a held-out rule is news. */
    private static String share(double value) {
        String text = Formats.share(value);
        return value > 0 && text.equals(Formats.share(0)) ? "<.001" : text;
    }
}
