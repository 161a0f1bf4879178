package org.ravenstream.dashboard.chart;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.PeekingIterator;
import com.google.common.collect.Range;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is done to a line's points, which are in the order of x. */
public final class Curves {
    private Curves() {}

    /**
     * Keeps the lowest and the highest point of each column, so that no spike is lost, and one that is not a number or is
     * unfinished. The nearest point beyond each end stays too, so that the line reaches the edges.
     */
    static List<Point> thin(List<Point> all, Range<Double> shown, int columns, boolean log) {
        int first = log ? firstWhere(all, x -> x > 0) : 0;
        int from = Math.max(first, shown.hasLowerBound() ? firstWhere(all, x -> x >= shown.lowerEndpoint()) - 1 : 0);
        int to = Math.min(
                all.size(), shown.hasUpperBound() ? firstWhere(all, x -> x > shown.upperEndpoint()) + 1 : all.size());
        List<Point> points = all.subList(Math.min(from, to), to);
        if (points.size() <= 2 * columns) {
            return List.copyOf(points);
        }
        DoubleUnaryOperator scale = log ? Math::log : x -> x;
        double start = scale.applyAsDouble(points.get(0).x());
        double width = (scale.applyAsDouble(points.get(points.size() - 1).x()) - start) / columns;
        Column[] byColumn = Stream.generate(Column::new).limit(columns).toArray(Column[]::new);
        for (int i = 0; i < points.size(); i++) {
            Point point = points.get(i);
            byColumn[Math.min(columns - 1, (int) ((scale.applyAsDouble(point.x()) - start) / width))].add(i, point);
        }
        return IntStream.concat(
                        IntStream.of(0, points.size() - 1), Stream.of(byColumn).flatMapToInt(Column::kept))
                .sorted()
                .distinct()
                .mapToObj(points::get)
                .toList();
    }

    private static final class Column {
        private double min = Double.POSITIVE_INFINITY;
        private double max = Double.NEGATIVE_INFINITY;
        private int lowest = -1;
        private int highest = -1;
        private int odd = -1;

        void add(int index, Point point) {
            if (point.unfinished() || !Double.isFinite(point.y())) {
                odd = index;
            }
            if (Double.isFinite(point.y()) && point.y() < min) {
                min = point.y();
                lowest = index;
            }
            if (Double.isFinite(point.y()) && point.y() > max) {
                max = point.y();
                highest = index;
            }
        }

        IntStream kept() {
            return IntStream.of(lowest, highest, odd).filter(index -> index >= 0);
        }
    }

    private static int firstWhere(List<Point> points, Predicate<Double> holds) {
        return -1 - Collections.binarySearch(Lists.transform(points, point -> holds.test(point.x()) ? 1 : -1), 0);
    }

    /** An exponential moving average, divided by its total weight so that its start is not biased. It passes over NaNs. */
    public static List<Point> smooth(List<Point> points, double decay) {
        double[] smoothed = new double[points.size()];
        double sum = 0;
        double weight = 0;
        for (int i = 0; i < smoothed.length; i++) {
            double y = points.get(i).y();
            if (Double.isFinite(y)) {
                sum = decay * sum + y;
                weight = decay * weight + 1;
            }
            smoothed[i] = Double.isFinite(y) ? sum / weight : y;
        }
        return computed(smoothed.length, i -> points.get(i).withY(smoothed[i]));
    }

    /** The mean of several lines at the steps that all have, so that it never jumps where one ends. */
    public static List<Point> mean(List<List<Point>> lines) {
        if (lines.size() == 1) {
            return lines.get(0);
        }
        List<PeekingIterator<Point>> rest = lines.stream()
                .map(line -> Iterators.peekingIterator(line.iterator()))
                .toList();
        List<Point> means = new ArrayList<>();
        while (rest.stream().allMatch(Iterator::hasNext)) {
            ToLongFunction<PeekingIterator<Point>> nextStep =
                    line -> requireNonNull(line.peek()).step();
            long step = rest.stream().mapToLong(nextStep).min().orElseThrow();
            List<Point> here = rest.stream()
                    .filter(line -> nextStep.applyAsLong(line) == step)
                    .map(PeekingIterator::next)
                    .toList();
            if (here.size() == lines.size()) {
                means.add(meanOf(here));
            }
        }
        return means;
    }

    /** One point's own interval, or the mean of several with their range as the interval. */
    public static Point meanOf(List<Point> points) {
        Point first = points.get(0);
        DoubleSummaryStatistics ys = points.stream().mapToDouble(Point::y).summaryStatistics();
        return points.size() == 1
                ? first
                : new Point(
                        points.stream().mapToDouble(Point::x).average().orElseThrow(),
                        ys.getAverage(),
                        ys.getMin(),
                        ys.getMax(),
                        first.step(),
                        points.stream().anyMatch(Point::unfinished),
                        first.label(),
                        first.target());
    }

    /** A list that holds no points of its own, since a loss curve can have millions. */
    public static List<Point> computed(int size, IntFunction<Point> at) {
        final class Computed extends AbstractList<Point> implements RandomAccess {
            @Override
            public Point get(int index) {
                return at.apply(index);
            }

            @Override
            public int size() {
                return size;
            }
        }
        return new Computed();
    }
}
