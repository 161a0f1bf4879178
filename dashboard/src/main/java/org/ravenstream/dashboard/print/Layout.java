package org.ravenstream.dashboard.print;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jfree.chart.ui.RectangleInsets;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Sheet;
import org.ravenstream.puzzles.InvalidInputException;

/** Puts a sheet's charts in a grid above their legend, with their axes in line. */
final class Layout {
    /** In ems: around the figure, between its panels, and the least side of a chart's data. */
    private static final double BORDER = 0.3;

    private static final double GUTTER = 0.9;
    private static final double LEAST_SIDE = 3;

    /** In ems, from a panel's letter to its title. */
    private static final double INDENT = 2;

    private final Sheet sheet;
    private final Size size;
    private final Lettering lettering;
    private final double em;
    private final List<PrintedChart> charts = new ArrayList<>();
    private final Legend legend;
    private final double height;

    /** Where each chart's data goes. */
    private final List<Rectangle2D> areas;

    Layout(Sheet sheet, Size size, Lettering lettering) {
        this.sheet = sheet;
        this.size = size;
        this.lettering = lettering;
        em = lettering.em();
        Pens pens = new Pens();
        for (Chart chart : sheet.charts()) {
            if (chart instanceof Plot whole) {
                // Four columns to a point look the same as all of them.
                Plot plot = whole.thinned(whole.x().limits(), 4 * (int) size.width() / sheet.columns());
                charts.add(new PrintedPlot(plot, pens.of(plot.series()), lettering));
            } else {
                charts.add(new PrintedHeatmap((Heatmap) chart, lettering));
            }
        }
        legend = new Legend(
                charts.stream().map(PrintedChart::entries).toList(), lettering, size.width() - 2 * BORDER * em);
        double rowHeight = charts.stream()
                .mapToDouble(chart -> chart.heightFor(cellWidth()))
                .max()
                .orElseThrow();
        height = size.height().orElse(Math.ceil(sheet.rows() * rowHeight + legend.height()));
        // Margins and the room that they leave depend on each other. Areas only shrink, so this settles.
        List<Rectangle2D> fitted =
                IntStream.range(0, charts.size()).mapToObj(this::cell).toList();
        List<Rectangle2D> before;
        do {
            before = fitted;
            fitted = shrunk(before);
        } while (!fitted.equals(before));
        areas = fitted;
    }

    double width() {
        return size.width();
    }

    double height() {
        return height;
    }

    void draw(Graphics2D canvas) {
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        canvas.setPaint(Color.WHITE);
        canvas.fill(new Rectangle2D.Double(0, 0, width(), height));
        for (int i = 0; i < charts.size(); i++) {
            Rectangle2D cell = cell(i);
            if (isLettered()) {
                Text.draw(canvas, title(i), cell.getX() + INDENT * em, 0, cell.getY());
                Text letter = lettering.large("(" + Sheet.letter(i) + ")");
                letter.draw(canvas, cell.getX(), cell.getY());
                letter.embolden(canvas, cell.getX(), cell.getY());
            } else {
                Text.draw(canvas, title(i), cell.getCenterX(), 0.5, cell.getY());
            }
            charts.get(i).draw(canvas, areas.get(i));
        }
        legend.draw(canvas, BORDER * em, height - BORDER * em - legend.height());
    }

    private boolean isLettered() {
        return charts.size() > 1;
    }

    private List<Text> title(int panel) {
        return lettering
                .large(sheet.charts().get(panel).title())
                .wrapped(cellWidth() - (isLettered() ? INDENT * em : 0));
    }

    private double cellWidth() {
        return (size.width() + (GUTTER - 2 * BORDER) * em) / sheet.columns() - GUTTER * em;
    }

    private Rectangle2D cell(int panel) {
        double gutter = (isLettered() ? GUTTER : BORDER) * em;
        double pitch = (height - 2 * BORDER * em - legend.height()) / sheet.rows();
        return new Rectangle2D.Double(
                BORDER * em + panel % sheet.columns() * (cellWidth() + GUTTER * em),
                BORDER * em + Math.floorDiv(panel, sheet.columns()) * pitch,
                cellWidth(),
                pitch - gutter);
    }

    /** Each row shares its top and bottom, and the like charts of a column their sides. JFreeChart needs whole points. */
    private List<Rectangle2D> shrunk(List<Rectangle2D> before) {
        before.forEach(this::requireRoom);
        List<RectangleInsets> needs = IntStream.range(0, charts.size())
                .mapToObj(i -> margins(i, before.get(i)))
                .toList();
        List<Rectangle2D> after = new ArrayList<>();
        for (int i = 0; i < charts.size(); i++) {
            int panel = i;
            IntPredicate row = other -> other / sheet.columns() == panel / sheet.columns();
            IntPredicate column = other -> other % sheet.columns() == panel % sheet.columns()
                    && charts.get(other).getClass().equals(charts.get(panel).getClass());
            Rectangle2D cell = cell(i);
            double left = Math.ceil(cell.getMinX() + most(needs, column, RectangleInsets::getLeft));
            double top = Math.ceil(cell.getMinY() + most(needs, row, RectangleInsets::getTop));
            double right = Math.floor(cell.getMaxX() - most(needs, column, RectangleInsets::getRight));
            double bottom = Math.floor(cell.getMaxY() - most(needs, row, RectangleInsets::getBottom));
            after.add(new Rectangle2D.Double(left, top, right - left, bottom - top).createIntersection(before.get(i)));
        }
        return after;
    }

    private RectangleInsets margins(int panel, Rectangle2D area) {
        RectangleInsets own = charts.get(panel).margins(area);
        double heading = Math.max(
                Text.heightOf(title(panel)), isLettered() ? lettering.large("").height() : 0);
        // Half of the highest tick's label may rise above the data.
        return new RectangleInsets(
                heading + 0.55 * em, own.getLeft(), own.getBottom(), Math.max(own.getRight(), 0.2 * em));
    }

    private static double most(
            List<RectangleInsets> needs, IntPredicate among, ToDoubleFunction<RectangleInsets> side) {
        return IntStream.range(0, needs.size())
                .filter(among)
                .mapToObj(needs::get)
                .mapToDouble(side)
                .max()
                .orElseThrow();
    }

    private void requireRoom(Rectangle2D area) {
        if (Math.min(area.getWidth(), area.getHeight()) < LEAST_SIDE * em) {
            throw new InvalidInputException("at this size, the labels and the legend leave no room for "
                    + (isLettered()
                            ? charts.size() + " panels"
                            : "'" + sheet.charts().get(0).title() + "'")
                    + "; give a larger size, fewer runs or shorter labels");
        }
    }
}
