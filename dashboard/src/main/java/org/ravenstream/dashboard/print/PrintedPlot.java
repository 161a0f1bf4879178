package org.ravenstream.dashboard.print;

import com.google.common.collect.Lists;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.annotations.XYPolygonAnnotation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYDataset;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;

/** Lines with markers and bands, drawn by JFreeChart. */
final class PrintedPlot implements PrintedChart {
    /** A line of more points than this has markers only here and there. */
    private static final int MAX_MARKED = 24;

    private static final int MARKERS_ON_A_LONG_LINE = 8;

    private final Plot plot;
    private final List<Pen> pens;
    private final Lettering lettering;
    private final Scale across;
    private final Scale up;
    private final PrintedAxis x;
    private final PrintedAxis y;

    /** @param pens one for each series */
    PrintedPlot(Plot plot, List<Pen> pens, Lettering lettering) {
        this.plot = plot;
        this.pens = pens;
        this.lettering = lettering;
        across = Scale.of(
                plot.x(),
                plot.series().stream().flatMap(one -> one.points().stream()).mapToDouble(Point::x));
        up = Scale.of(
                plot.y(),
                DoubleStream.concat(
                        plot.series().stream().flatMapToDouble(this::heightsInSight),
                        plot.references().stream().mapToDouble(Plot.Guide::at)));
        x = new PrintedAxis(plot.x(), across, RectangleEdge.BOTTOM, lettering);
        y = new PrintedAxis(plot.y(), up, RectangleEdge.LEFT, lettering);
    }

    @Override
    public RectangleInsets margins(Rectangle2D area) {
        return new RectangleInsets(0, y.depth(area), x.depth(area), x.overhang(area));
    }

    @Override
    public double heightFor(double width) {
        return 60 + width / 2;
    }

    @Override
    public List<Legend.Entry> entries() {
        return Factors.of(IntStream.range(0, pens.size())
                .mapToObj(i -> new Legend.Line(
                        plot.series().get(i).label(),
                        pens.get(i),
                        plot.series().get(i).style() != Series.Style.DOTS))
                .toList());
    }

    @Override
    public void draw(Graphics2D canvas, Rectangle2D area) {
        DefaultXYDataset data = new DefaultXYDataset();
        Renderer renderer = new Renderer();
        for (int i = 0; i < pens.size(); i++) {
            Series series = plot.series().get(i);
            data.addSeries(i, new double[][] {places(series, across, Point::x), places(series, up, Point::y)});
            Color band = Palette.faded(pens.get(i).paint(), Math.min(0.16, 0.5 / pens.size()));
            for (double[] outline : bands(series)) {
                renderer.addAnnotation(new XYPolygonAnnotation(outline, null, null, band), Layer.BACKGROUND);
            }
        }
        XYPlot printed = PrintedChart.bare(data, x, y, renderer);
        printed.setDomainGridlinePaint(Palette.GRID);
        printed.setRangeGridlinePaint(Palette.GRID);
        printed.setDomainGridlineStroke(Pen.hairline(lettering.em()));
        printed.setRangeGridlineStroke(Pen.hairline(lettering.em()));
        printed.draw(canvas, area, null, null, null);
        x.drawTitle(canvas, area);
        y.drawTitle(canvas, area);
        new Guides(plot, across, up, area, lettering).draw(canvas);
    }

    private static double[] places(Series series, Scale scale, ToDoubleFunction<Point> value) {
        return series.points().stream().mapToDouble(value).map(scale::place).toArray();
    }

    private DoubleStream heightsInSight(Series series) {
        List<Point> inSight = series.points().stream()
                .filter(point -> across.shows(point.x()))
                .toList();
        // Limits may lie between two points of a line.
        return (inSight.isEmpty() ? series.points() : inSight)
                .stream()
                        .flatMapToDouble(point -> hasBand(series)
                                ? DoubleStream.of(point.y(), point.low(), point.high())
                                : DoubleStream.of(point.y()));
    }

    private boolean hasBand(Series series) {
        return plot.showsBands() && series.style() != Series.Style.DOTS;
    }

    /** A polygon for each stretch of points that have intervals. */
    private List<double[]> bands(Series series) {
        List<List<Point>> stretches = new ArrayList<>(List.of(new ArrayList<>()));
        for (Point point : hasBand(series) ? series.points() : List.<Point>of()) {
            if (point.hasInterval() && Double.isFinite(across.place(point.x()) + up.place(point.high()))) {
                stretches.get(stretches.size() - 1).add(point);
            } else if (!stretches.get(stretches.size() - 1).isEmpty()) {
                stretches.add(new ArrayList<>());
            }
        }
        return stretches.stream()
                .filter(stretch -> stretch.size() > 1)
                .map(stretch -> Stream.concat(
                                stretch.stream().map(point -> corner(point, point.high())),
                                Lists.reverse(stretch).stream().map(point -> corner(point, point.low())))
                        .flatMapToDouble(corner -> corner)
                        .toArray())
                .toList();
    }

    /** An interval that reaches zero runs off the foot of a logarithmic axis. */
    private DoubleStream corner(Point point, double value) {
        return DoubleStream.of(across.place(point.x()), Double.isNaN(up.place(value)) ? up.start() : up.place(value));
    }

    /** The points with a marker. Those of long lines are staggered, so that they do not hide each other. */
    private BitSet markedOf(int index) {
        Series series = plot.series().get(index);
        List<Point> points = series.points();
        boolean isLong = series.style() == Series.Style.LINE && points.size() > MAX_MARKED;
        double gap = isLong ? 1.0 / MARKERS_ON_A_LONG_LINE : 0;
        double next = gap * index / pens.size();
        BitSet marked = new BitSet();
        for (int i = 0; i < points.size(); i++) {
            double share = across.share(points.get(i).x());
            boolean isDue = series.style() != Series.Style.FAINT && share >= next;
            boolean isAlone = IntStream.of(i - 1, i + 1)
                    .noneMatch(other -> other >= 0
                            && other < points.size()
                            && Double.isFinite(up.place(points.get(other).y())));
            marked.set(i, isDue || isAlone || points.get(i).unfinished());
            next = isDue && isLong ? share + gap : next;
        }
        return marked;
    }

    /** An unfinished point is hollow. */
    private final class Renderer extends XYLineAndShapeRenderer {
        private static final long serialVersionUID = 1;

        private final transient List<BitSet> marked = IntStream.range(0, pens.size())
                .mapToObj(PrintedPlot.this::markedOf)
                .toList();

        Renderer() {
            // Otherwise the dashes start again at every point.
            setDrawSeriesLineAsPath(true);
            for (int i = 0; i < pens.size(); i++) {
                setSeriesPaint(i, pens.get(i).paint());
                setSeriesStroke(i, pens.get(i).stroke(lettering.em()));
                setSeriesShape(i, pens.get(i).marker(lettering.em()));
                setSeriesOutlineStroke(i, Pen.hairline(lettering.em()));
                setSeriesLinesVisible(i, plot.series().get(i).style() != Series.Style.DOTS);
            }
        }

        @Override
        public boolean getItemShapeVisible(int series, int item) {
            return marked.get(series).get(item);
        }

        @Override
        public boolean getItemShapeFilled(int series, int item) {
            return !plot.series().get(series).points().get(item).unfinished();
        }
    }
}
