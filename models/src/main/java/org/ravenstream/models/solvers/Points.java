package org.ravenstream.models.solvers;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/** Some vectors of one dimension, in double precision. Immutable; operations are elementwise. */
public final class Points {
    private final double[] values;
    private final int dimension;

    private Points(double[] values, int dimension) {
        this.values = values;
        this.dimension = dimension;
    }

    /** Points whose coordinates are a function of their row-major index, evaluated in order. */
    public static Points tabulate(int count, int dimension, IntToDoubleFunction coordinate) {
        double[] values = new double[count * dimension];
        Arrays.setAll(values, coordinate);
        return new Points(values, dimension);
    }

    public int count() {
        return values.length / dimension;
    }

    public int dimension() {
        return dimension;
    }

    public double get(int point, int coordinate) {
        return values[point * dimension + coordinate];
    }

    public double[] toArray() {
        return values.clone();
    }

    public Points map(DoubleUnaryOperator function) {
        return tabulate(count(), dimension, i -> function.applyAsDouble(values[i]));
    }

    public Points plus(Points other) {
        return plus(1, other);
    }

    public Points minus(Points other) {
        return plus(-1, other);
    }

    /** this + factor · other. */
    public Points plus(double factor, Points other) {
        return tabulate(count(), dimension, i -> values[i] + factor * other.values[i]);
    }

    public Points times(double factor) {
        return map(value -> factor * value);
    }

    public Points times(Points other) {
        return tabulate(count(), dimension, i -> values[i] * other.values[i]);
    }

    public Points over(Points other) {
        return tabulate(count(), dimension, i -> values[i] / other.values[i]);
    }

    /** Each point's squared length, as points of one dimension. */
    public Points squaredLengths() {
        return tabulate(count(), 1, point -> {
            double sum = 0;
            for (int i = point * dimension; i < (point + 1) * dimension; i++) {
                sum += values[i] * values[i];
            }
            return sum;
        });
    }

    /** The points at these indices, which may repeat. */
    public Points select(int[] points) {
        return tabulate(points.length, dimension, i -> get(points[i / dimension], i % dimension));
    }
}
