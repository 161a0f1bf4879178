package org.ravenstream.dashboard.print;

import com.google.common.collect.Lists;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.TickType;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.ravenstream.dashboard.chart.Plot;

/** An axis with as many labels as there is room for. JFreeChart's own overlap at the sizes of a paper. */
final class PrintedAxis extends NumberAxis {
    private static final long serialVersionUID = 1;

    /** In ems: the space between labels that reads well, and the least. */
    private static final double ROOMY = 0.9;

    private static final double TIGHT = 0.15;

    /** In points. JFreeChart leaves this much before a label, whatever its size. */
    private static final double OFFSET = 2;

    /** In ems. */
    private static final double LONG_NAME = 6;

    private record Label(double place, Text text) {}

    private final transient Plot.Axis axis;
    private final transient Scale scale;
    private final transient Lettering lettering;
    private final RectangleEdge edge;
    private final double em;

    PrintedAxis(Plot.Axis axis, Scale scale, RectangleEdge edge, Lettering lettering) {
        this.axis = axis;
        this.scale = scale;
        this.edge = edge;
        this.lettering = lettering;
        this.em = lettering.em();
        setRange(scale.start(), scale.end());
        setTickLabelFont(lettering.small(String.join("", axis.categories())).font());
        setTickLabelPaint(Palette.INK);
        setTickLabelInsets(
                isLevel() ? new RectangleInsets(0.2 * em, 0, 0, 0) : new RectangleInsets(0, 0.3 * em, 0, 0.3 * em));
        setAxisLinePaint(Palette.INK);
        setAxisLineStroke(Pen.hairline(em));
        setTickMarkPaint(Palette.INK);
        setTickMarkStroke(Pen.hairline(em));
        setTickMarkOutsideLength((float) (0.35 * em));
        setMinorTickMarksVisible(true);
        setMinorTickMarkOutsideLength((float) (0.2 * em));
    }

    @Override
    public List<NumberTick> refreshTicks(Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge side) {
        boolean turned = isTurned(area);
        TextAnchor anchor = edge.equals(RectangleEdge.RIGHT)
                ? TextAnchor.CENTER_LEFT
                : isLevel() && !turned ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
        List<NumberTick> ticks = new ArrayList<>();
        for (Label label : labels(area)) {
            ticks.add(new NumberTick(label.place(), label.text().string(), anchor, anchor, turned ? -Math.PI / 2 : 0));
        }
        if (lengthOf(area) / getRange().getLength() > 3 * em) {
            for (BigDecimal value : scale.ticks().minor()) {
                ticks.add(new NumberTick(TickType.MINOR, scale.place(value.doubleValue()), "", anchor, anchor, 0));
            }
        }
        return ticks;
    }

    /** How far its labels and its title reach from the area. */
    double depth(Rectangle2D area) {
        return labelsDepth(area) + Text.heightOf(title(area));
    }

    /** How far a level axis's labels stick out to the right of the area. */
    double overhang(Rectangle2D area) {
        return labels(area).stream()
                .mapToDouble(label ->
                        valueToJava2D(label.place(), area, edge) + extent(label, isTurned(area)) / 2 - area.getMaxX())
                .reduce(0, Math::max);
    }

    void drawTitle(Graphics2D canvas, Rectangle2D area) {
        if (isLevel()) {
            Text.draw(canvas, title(area), area.getCenterX(), 0.5, area.getMaxY() + labelsDepth(area));
            return;
        }
        AffineTransform upright = canvas.getTransform();
        canvas.translate(
                edge.equals(RectangleEdge.LEFT) ? area.getMinX() - depth(area) : area.getMaxX() + labelsDepth(area),
                area.getCenterY());
        canvas.rotate(-Math.PI / 2);
        Text.draw(canvas, title(area), 0, 0.5, 0);
        canvas.setTransform(upright);
    }

    private List<Text> title(Rectangle2D area) {
        return lettering.large(axis.title()).wrapped(lengthOf(area) + em);
    }

    private double labelsDepth(Rectangle2D area) {
        List<Text> texts = Lists.transform(labels(area), Label::text);
        return OFFSET + (isLevel() && !isTurned(area) ? 1.4 * em : Text.widthOf(texts) + 0.55 * em);
    }

    private List<Label> labels(Rectangle2D area) {
        if (!axis.categories().isEmpty()) {
            return thinned(names(), area, isTurned(area), isLevel() && !isTurned(area) ? ROOMY / 2 : TIGHT).stream()
                    .flatMap(name -> folded(name, area))
                    .toList();
        }
        TickValues values = scale.ticks();
        List<Label> labels = List.of();
        for (List<BigDecimal> choice : values.choices()) {
            labels = choice.stream()
                    .map(value -> new Label(scale.place(value.doubleValue()), lettering.small(values.label(value))))
                    .toList();
            if (areApart(labels, area, false, ROOMY)) {
                break;
            }
        }
        return thinned(labels, area, false, TIGHT);
    }

    private List<Label> names() {
        return IntStream.range(0, axis.categories().size())
                .filter(scale::shows)
                .mapToObj(i -> new Label(
                        i, new Text(lettering.small(axis.categories().get(i)).string(), getTickLabelFont())))
                .toList();
    }

    /** A reader can count the numbers between two labels, but needs every word. */
    private boolean isTurned(Rectangle2D area) {
        return isLevel()
                && !axis.categories().stream().allMatch(name -> name.matches("\\d+"))
                && !areApart(names(), area, false, ROOMY / 2);
    }

    /** A long name of a high row goes on two lines, which leaves the chart wider. */
    private Stream<Label> folded(Label name, Rectangle2D area) {
        String string = name.text().string();
        int space = string.lastIndexOf(' ');
        double line = 1.1 * em * getRange().getLength() / area.getHeight();
        if (isLevel() || space < 0 || line > 0.5 || name.text().width() < LONG_NAME * em) {
            return Stream.of(name);
        }
        double down = isInverted() ? line / 2 : -line / 2;
        return Stream.of(
                new Label(name.place() - down, new Text(string.substring(0, space), getTickLabelFont())),
                new Label(name.place() + down, new Text(string.substring(space + 1), getTickLabelFont())));
    }

    /** Every label, or every second, and so on. */
    private List<Label> thinned(List<Label> labels, Rectangle2D area, boolean turned, double gap) {
        return IntStream.rangeClosed(1, labels.size())
                .mapToObj(every -> Lists.transform(Lists.partition(labels, every), part -> part.get(0)))
                .filter(kept -> areApart(kept, area, turned, gap))
                .findFirst()
                .orElse(labels);
    }

    private boolean areApart(List<Label> labels, Rectangle2D area, boolean turned, double gap) {
        return IntStream.range(1, labels.size()).allMatch(i -> {
            Label before = labels.get(i - 1);
            Label label = labels.get(i);
            double distance = (label.place() - before.place()) / getRange().getLength() * lengthOf(area);
            return distance >= (extent(before, turned) + extent(label, turned)) / 2 + gap * em;
        });
    }

    /** Along the axis. */
    private double extent(Label label, boolean turned) {
        return isLevel() && !turned ? label.text().width() : 0.9 * em;
    }

    private double lengthOf(Rectangle2D area) {
        return isLevel() ? area.getWidth() : area.getHeight();
    }

    private boolean isLevel() {
        return RectangleEdge.isTopOrBottom(edge);
    }
}
