package org.ravenstream.dashboard.print;

import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;

/** A plot's references and marks. A label goes where it covers no other label, and crosses the fewest lines. */
record Guides(Plot plot, Scale across, Scale up, Rectangle2D area, Lettering lettering) {
    private static final int PLACES = 16;

    private record Guide(Text label, Line2D line) {
        boolean isLevel() {
            return line.getY1() == line.getY2();
        }
    }

    /** One whose label has no room is left out, since an unexplained line would mislead. */
    void draw(Graphics2D canvas) {
        List<Guide> guides = guides();
        List<Line2D> lines = Stream.concat(
                        plot.series().stream().flatMap(this::segments),
                        guides.stream().map(Guide::line))
                .toList();
        List<Rectangle2D> taken = new ArrayList<>();
        canvas.setPaint(Palette.MUTED);
        canvas.setStroke(Pen.line(0.09 * lettering.em(), 2));
        for (Guide guide : guides) {
            placesFor(guide)
                    .filter(box -> area.contains(box) && taken.stream().noneMatch(box::intersects))
                    .min(Comparator.comparingLong(
                            box -> lines.stream().filter(box::intersectsLine).count()))
                    .ifPresent(box -> {
                        taken.add(box);
                        canvas.draw(guide.line());
                        drawLabel(canvas, guide, box);
                    });
        }
    }

    /** Along its line, so that a mark's label is not taken for a reference's. */
    private void drawLabel(Graphics2D canvas, Guide guide, Rectangle2D box) {
        AffineTransform upright = canvas.getTransform();
        canvas.translate(box.getX(), guide.isLevel() ? box.getY() : box.getMaxY());
        canvas.rotate(guide.isLevel() ? 0 : -Math.PI / 2);
        guide.label().draw(canvas, padding(), 0);
        canvas.setTransform(upright);
    }

    private List<Guide> guides() {
        Stream<Guide> references = plot.references().stream()
                .filter(guide -> up.shows(guide.at()))
                .map(guide -> new Guide(
                        lettering.small(guide.label()),
                        new Line2D.Double(area.getMinX(), yOf(guide.at()), area.getMaxX(), yOf(guide.at()))));
        Stream<Guide> marks = plot.marks().stream()
                .filter(guide -> across.shows(guide.at()))
                .map(guide -> new Guide(
                        lettering.small(guide.label()),
                        new Line2D.Double(xOf(guide.at()), area.getMinY(), xOf(guide.at()), area.getMaxY())));
        return Stream.concat(references, marks).toList();
    }

    /** On both sides of its line, from the left or the top, where curves that rise leave room. */
    private Stream<Rectangle2D> placesFor(Guide guide) {
        double length = guide.label().width() + 2 * padding();
        double width = guide.isLevel() ? length : guide.label().height();
        double height = guide.isLevel() ? guide.label().height() : length;
        double gap = 0.05 * lettering.em();
        Line2D line = guide.line();
        return IntStream.rangeClosed(0, PLACES).boxed().flatMap(i -> {
            double x = area.getX() + (area.getWidth() - width - gap) * i / PLACES;
            double y = area.getY() + (area.getHeight() - height - gap) * i / PLACES;
            return guide.isLevel()
                    ? Stream.of(line.getY1() - gap - height, line.getY1() + gap)
                            .map(top -> new Rectangle2D.Double(x, top, width, height))
                    : Stream.of(line.getX1() + gap, line.getX1() - gap - width)
                            .map(left -> new Rectangle2D.Double(left, y, width, height));
        });
    }

    private Stream<Line2D> segments(Series series) {
        List<Point2D> points = series.points().stream()
                .map(this::positionOf)
                .filter(point -> Double.isFinite(point.getX() + point.getY()))
                .toList();
        int back = series.style() == Series.Style.DOTS ? 0 : 1;
        return IntStream.range(0, points.size())
                .mapToObj(i -> new Line2D.Double(points.get(Math.max(0, i - back)), points.get(i)));
    }

    private Point2D positionOf(Point point) {
        return new Point2D.Double(xOf(point.x()), yOf(point.y()));
    }

    private double xOf(double value) {
        return area.getMinX() + across.share(value) * area.getWidth();
    }

    private double yOf(double value) {
        return area.getMaxY() - up.share(value) * area.getHeight();
    }

    private double padding() {
        return 0.35 * lettering.em();
    }
}
