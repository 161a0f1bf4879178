package org.ravenstream.dashboard.print;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.util.List;
import org.ravenstream.dashboard.chart.Series;

/** How a series is drawn. Each colour has a marker of its own, so no two pens differ in colour alone. */
record Pen(int colour, int dash, boolean isFaint) {
    private static final double UP = -Math.PI / 2;
    private static final List<Shape> MARKERS = List.of(
            new Ellipse2D.Double(-1, -1, 2, 2),
            polygon(4, Math.PI / 4, 1.25, 1.25),
            polygon(3, UP, 1.45, 1.45),
            polygon(4, UP, 1.3, 1.3),
            polygon(3, -UP, 1.45, 1.45),
            polygon(10, UP, 1.55, 0.65),
            polygon(8, Math.PI / 4, 1.6, 0.5),
            polygon(3, 0, 1.45, 1.45));

    /** In widths of the line. */
    private static final List<List<Double>> DASHES =
            List.of(List.of(), List.of(3.6, 2.0), List.of(1.0, 1.6), List.of(5.0, 1.6, 1.0, 1.6), List.of(7.5, 2.5));

    static final int COUNT = MARKERS.size() * DASHES.size();

    Pen {
        colour %= MARKERS.size();
        dash %= DASHES.size();
    }

    static Pen of(Series series) {
        return new Pen(series.colour(), series.dash(), series.style() == Series.Style.FAINT);
    }

    /** Goes through every colour, and then on to the next dash. */
    Pen next() {
        return new Pen(colour + 1, dash + (colour + 1) / MARKERS.size(), isFaint);
    }

    Color paint() {
        return Palette.faded(Palette.SERIES.get(colour), isFaint ? 0.27 : 1);
    }

    BasicStroke stroke(double em) {
        return line(0.15 * em, dash);
    }

    Shape marker(double em) {
        return AffineTransform.getScaleInstance(0.22 * em, 0.22 * em).createTransformedShape(MARKERS.get(colour));
    }

    /** For axes, grids and outlines. */
    static BasicStroke hairline(double em) {
        return line(0.07 * em, 0);
    }

    static BasicStroke line(double width, int dash) {
        List<Double> pattern = DASHES.get(dash);
        float[] lengths = new float[pattern.size()];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = (float) (width * pattern.get(i));
        }
        return new BasicStroke(
                (float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dash == 0 ? null : lengths, 0);
    }

    /** Its corners lie in turn at two distances from the origin, which makes a star if they differ. */
    private static Shape polygon(int corners, double firstAngle, double even, double odd) {
        Path2D path = new Path2D.Double();
        path.moveTo(even * Math.cos(firstAngle), even * Math.sin(firstAngle));
        for (int i = 1; i < corners; i++) {
            double angle = firstAngle + 2 * Math.PI * i / corners;
            double radius = i % 2 == 0 ? even : odd;
            path.lineTo(radius * Math.cos(angle), radius * Math.sin(angle));
        }
        path.closePath();
        return path;
    }
}
