package org.ravenstream.dashboard.print;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYDataset;

/** A chart without its title and legend. Its data fills an area that it is given, so that panels can line up. */
sealed interface PrintedChart permits PrintedPlot, PrintedHeatmap {
    /** The room that it needs around an area. */
    RectangleInsets margins(Rectangle2D area);

    /** With its title and margins, where no size is asked for. */
    double heightFor(double width);

    List<Legend.Entry> entries();

    void draw(Graphics2D canvas, Rectangle2D area);

    /** A plot whose axes lie outside the area that it is drawn in. */
    static XYPlot bare(XYDataset data, PrintedAxis x, PrintedAxis y, XYItemRenderer renderer) {
        XYPlot plot = new XYPlot(data, x, y, renderer);
        plot.setInsets(RectangleInsets.ZERO_INSETS);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setFixedDomainAxisSpace(new AxisSpace());
        plot.setFixedRangeAxisSpace(new AxisSpace());
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        return plot;
    }
}
