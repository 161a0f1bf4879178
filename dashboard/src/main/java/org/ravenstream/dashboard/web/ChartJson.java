package org.ravenstream.dashboard.web;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;

/** A chart as the page draws it: thinned, in columns, and with null for what is not a number. */
final class ChartJson {
    private static final int COLUMNS_IN_ALL = 10_000;
    private static final int MIN_COLUMNS = 60;
    private static final int MAX_COLUMNS = 600;

    private ChartJson() {}

    static ObjectNode of(Chart chart, Range<Double> shown) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("title", chart.title())
                .put("empty", chart.isEmpty());
        if (chart instanceof Plot whole) {
            Plot plot = whole.thinned(
                    shown,
                    Ints.constrainToRange(
                            COLUMNS_IN_ALL / Math.max(1, whole.series().size()), MIN_COLUMNS, MAX_COLUMNS));
            json.put("type", "plot")
                    .putPOJO("x", plot.x())
                    .putPOJO("y", plot.y())
                    .putPOJO("references", plot.references())
                    .putPOJO("marks", plot.marks());
            json.putArray("series")
                    .addAll(plot.series().stream()
                            .map(series -> of(series, plot.showsBands()))
                            .toList());
        } else if (chart instanceof Heatmap map) {
            json.put("type", "heatmap")
                    .putPOJO("x", map.x())
                    .putPOJO("y", map.y())
                    .put("unit", map.unit())
                    .put("min", map.min())
                    .put("max", map.max())
                    .put("step", map.step())
                    .put("frameMeaning", map.frameMeaning());
            ArrayNode cells = json.putArray("cells");
            map.cells()
                    .forEach(cell -> cells.addObject()
                            .put("label", cell.label())
                            .put("value", finite(cell.value()))
                            .put("low", finite(cell.low()))
                            .put("high", finite(cell.high()))
                            .put("framed", cell.framed())
                            .putPOJO("target", cell.target()));
        }
        return json;
    }

    private static ObjectNode of(Series series, boolean withBands) {
        List<Point> points = series.points();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("label", series.label())
                .put("colour", series.colour())
                .put("dash", series.dash())
                .put("style", Query.label(series.style()))
                .putPOJO("x", points.stream().mapToDouble(Point::x).toArray())
                .putPOJO("step", points.stream().mapToLong(Point::step).toArray())
                .putPOJO(
                        "unfinished",
                        IntStream.range(0, points.size())
                                .filter(i -> points.get(i).unfinished())
                                .toArray());
        List<Point> banded = withBands && points.stream().anyMatch(Point::hasInterval) ? points : List.of();
        column(json.putArray("y"), points, Point::y);
        column(json.putArray("low"), banded, Point::low);
        column(json.putArray("high"), banded, Point::high);
        shared(json.putArray("labels"), points, point -> Optional.of(point.label()));
        shared(json.putArray("targets"), points, point -> Optional.ofNullable(point.target()));
        return json;
    }

    private static void column(ArrayNode array, List<Point> points, ToDoubleFunction<Point> value) {
        points.forEach(point -> array.add(finite(value.applyAsDouble(point))));
    }

    /** One value if all points have the same. */
    private static void shared(ArrayNode array, List<Point> points, Function<Point, Optional<?>> value) {
        boolean same = points.stream().map(value).distinct().limit(2).count() == 1;
        (same ? points.subList(0, 1) : points)
                .forEach(point -> array.addPOJO(value.apply(point).orElse(null)));
    }

    private static @Nullable Float finite(double value) {
        return Float.isFinite((float) value) ? (float) value : null;
    }
}
