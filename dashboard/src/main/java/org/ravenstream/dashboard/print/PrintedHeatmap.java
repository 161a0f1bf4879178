package org.ravenstream.dashboard.print;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYShapeAnnotation;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.DefaultXYZDataset;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.runs.view.Formats;

/** Lays a heat map out with JFreeChart. */
final class PrintedHeatmap {
    private static final int SHADES = 64;
    private static final int MAX_NUMBERED_CELLS = 100;

    private PrintedHeatmap() {}

    static JFreeChart of(Heatmap map) {
        LookupPaintScale scale = new LookupPaintScale(map.min(), map.max(), Color.WHITE);
        for (int i = 0; i < SHADES; i++) {
            scale.add(map.min() + i * (map.max() - map.min()) / SHADES, Palette.shade(i / (SHADES - 1.0)));
        }
        XYBlockRenderer renderer = new XYBlockRenderer();
        renderer.setPaintScale(scale);
        NumberAxis rows = Axes.of(map.y());
        rows.setInverted(true);
        XYPlot plot = new XYPlot(dataset(map), Axes.of(map.x()), rows, renderer);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinesVisible(false);
        plot.setOutlineVisible(false);
        IntStream.range(0, map.cells().size()).forEach(cell -> annotate(plot, map, cell));

        JFreeChart chart = new JFreeChart(Palette.printable(map.title()), Palette.TITLE, plot, false);
        PaintScaleLegend legend = new PaintScaleLegend(scale, Axes.of(Plot.Axis.linear(map.unit())));
        legend.setPosition(RectangleEdge.RIGHT);
        legend.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
        legend.setSubdivisionCount(SHADES);
        legend.setStripWidth(10);
        legend.setMargin(8, 10, 40, 4);
        chart.addSubtitle(legend);
        if (!map.frameMeaning().isEmpty()) {
            TextTitle key = new TextTitle("framed: " + map.frameMeaning(), Palette.SMALL);
            key.setPosition(RectangleEdge.BOTTOM);
            chart.addSubtitle(key);
        }
        return chart;
    }

    private static DefaultXYZDataset dataset(Heatmap map) {
        DefaultXYZDataset dataset = new DefaultXYZDataset();
        int[] measured = IntStream.range(0, map.cells().size())
                .filter(cell -> Double.isFinite(map.cells().get(cell).value()))
                .toArray();
        double[][] xyz = new double[3][measured.length];
        for (int i = 0; i < measured.length; i++) {
            xyz[0][i] = measured[i] % map.columns();
            xyz[1][i] = Math.floorDiv(measured[i], map.columns());
            xyz[2][i] = Math.max(
                    map.min(), Math.min(map.max(), map.cells().get(measured[i]).value()));
        }
        dataset.addSeries(map.unit(), xyz);
        return dataset;
    }

    private static void annotate(XYPlot plot, Heatmap map, int index) {
        Heatmap.Cell cell = map.cells().get(index);
        int column = index % map.columns();
        int row = index / map.columns();
        if (map.cells().size() <= MAX_NUMBERED_CELLS && Double.isFinite(cell.value())) {
            XYTextAnnotation number = new XYTextAnnotation(
                    map.max() > 1 ? Formats.number(cell.value()) : Formats.share(cell.value()), column, row);
            number.setFont(Palette.SMALL);
            number.setPaint(map.shade(cell.value()) > 0.55 ? Color.WHITE : Palette.INK);
            plot.addAnnotation(number);
        }
        if (cell.framed()) {
            // JFreeChart's box annotation draws nothing on an inverted axis.
            plot.addAnnotation(new XYShapeAnnotation(
                    new Rectangle2D.Double(column - 0.47, row - 0.48, 0.94, 0.96),
                    Palette.line(2.2f, 0),
                    Palette.FRAME));
        }
    }
}
