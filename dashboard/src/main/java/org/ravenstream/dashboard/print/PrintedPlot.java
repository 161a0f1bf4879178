package org.ravenstream.dashboard.print;

import com.google.common.collect.Range;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;

/** Lays a plot out with JFreeChart. */
final class PrintedPlot {
    private static final int MARK_LEVELS = 5;

    private PrintedPlot() {}

    static JFreeChart of(Plot plot, Range<Double> shown) {
        NumberAxis x = Axes.of(plot.x());
        NumberAxis y = Axes.of(plot.y());
        XYPlot printed = new XYPlot(dataset(plot), x, y, new Renderer(plot.series()));
        printed.setOutlineVisible(false);
        printed.setDomainGridlinePaint(Palette.GRID);
        printed.setRangeGridlinePaint(Palette.GRID);
        printed.setDomainGridlineStroke(Palette.line(0.6f, 0));
        printed.setRangeGridlineStroke(Palette.line(0.6f, 0));
        printed.setAxisOffset(RectangleInsets.ZERO_INSETS);
        if (shown.hasLowerBound() && shown.hasUpperBound()) {
            x.setRange(shown.lowerEndpoint(), shown.upperEndpoint());
        }
        for (Plot.Guide reference : plot.references()) {
            printed.addRangeMarker(marker(reference, RectangleAnchor.TOP_RIGHT, TextAnchor.BOTTOM_RIGHT, 2));
            double margin = 0.06 * Math.max(y.getUpperBound(), reference.at());
            y.setRange(
                    Math.min(y.getLowerBound(), Math.max(0, reference.at() - margin)),
                    Math.max(y.getUpperBound(), reference.at() + margin));
        }
        if (!plot.y().log() && plot.references().isEmpty()) {
            Optional.ofNullable(printed.getDataRange(y)).ifPresent(values -> Axes.fit(y, values));
        }
        for (int i = 0; i < plot.marks().size(); i++) {
            boolean isLate = plot.marks().get(i).at() > x.getRange().getCentralValue();
            printed.addDomainMarker(marker(
                    plot.marks().get(i),
                    isLate ? RectangleAnchor.TOP_LEFT : RectangleAnchor.TOP_RIGHT,
                    isLate ? TextAnchor.TOP_RIGHT : TextAnchor.TOP_LEFT,
                    2 + 12 * (i % MARK_LEVELS)));
        }
        JFreeChart chart = new JFreeChart(Palette.printable(plot.title()), Palette.TITLE, printed, true);
        chart.getLegend().setItemFont(Palette.SMALL);
        chart.getLegend().setItemLabelPadding(new RectangleInsets(2, 3, 2, 10));
        return chart;
    }

    private static YIntervalSeriesCollection dataset(Plot plot) {
        YIntervalSeriesCollection dataset = new YIntervalSeriesCollection();
        for (Series series : plot.series()) {
            YIntervalSeries values = new YIntervalSeries(Palette.printable(series.label()), false, true);
            for (Point point : series.points()) {
                double y = Double.isFinite(point.y()) ? point.y() : Double.NaN;
                boolean banded = point.hasInterval() && plot.showsBands() && series.style() != Series.Style.DOTS;
                values.add(point.x(), y, banded ? point.low() : y, banded ? point.high() : y);
            }
            dataset.addSeries(values);
        }
        return dataset;
    }

    private static ValueMarker marker(Plot.Guide guide, RectangleAnchor anchor, TextAnchor text, int drop) {
        ValueMarker marker = new ValueMarker(guide.at(), Palette.MUTED, Palette.line(0.8f, 2));
        marker.setLabel(Palette.printable(guide.label()));
        marker.setLabelFont(Palette.SMALL);
        marker.setLabelPaint(Palette.MUTED);
        marker.setLabelBackgroundColor(new Color(0, true));
        marker.setLabelAnchor(anchor);
        marker.setLabelTextAnchor(text);
        marker.setLabelOffset(new RectangleInsets(drop, 3, 2, 3));
        return marker;
    }

    /** Lines with bands. An unfinished point is a ring. */
    private static final class Renderer extends DeviationRenderer {
        private static final long serialVersionUID = 1;

        private final transient List<Series> all;

        Renderer(List<Series> all) {
            super(true, false);
            this.all = all;
            setAlpha(Math.min(0.16f, 0.4f / all.size()));
            setAutoPopulateSeriesShape(false);
            setDefaultShape(new Ellipse2D.Double(-2.5, -2.5, 5, 5));
            setLegendLine(new Line2D.Double(-11, 0, 11, 0));
            for (int i = 0; i < all.size(); i++) {
                Series series = all.get(i);
                Color colour = Palette.series(series.colour());
                setSeriesPaint(i, series.style() == Series.Style.FAINT ? Palette.faint(colour) : colour);
                setSeriesFillPaint(i, colour);
                setSeriesStroke(i, Palette.line(1.6f, series.dash()));
                setSeriesLinesVisible(i, series.style() != Series.Style.DOTS);
            }
        }

        @Override
        public boolean getItemShapeVisible(int series, int item) {
            Series own = all.get(series);
            return own.style() == Series.Style.DOTS
                    || own.style() == Series.Style.MARKED
                    || IntStream.of(item - 1, item + 1)
                            .noneMatch(i -> i >= 0
                                    && i < own.points().size()
                                    && Double.isFinite(own.points().get(i).y()))
                    || own.points().get(item).unfinished();
        }

        @Override
        public boolean getItemShapeFilled(int series, int item) {
            return !all.get(series).points().get(item).unfinished();
        }
    }
}
