package org.ravenstream.models.solvers;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Some vectors of one dimension. They are immutable, and operations are elementwise. A result stays on a device if
 * either operand is there.
 */
public abstract sealed class Points permits HostPoints, DevicePoints {
    private final int count;
    private final int dimension;

    Points(int count, int dimension) {
        this.count = count;
        this.dimension = dimension;
    }

    /** Points whose coordinates are a function of their row-major index, evaluated in order. */
    public static Points tabulate(int count, int dimension, IntToDoubleFunction coordinate) {
        double[] values = new double[count * dimension];
        Arrays.setAll(values, coordinate);
        return new HostPoints(values, dimension);
    }

    public int count() {
        return count;
    }

    public int dimension() {
        return dimension;
    }

    public double get(int point, int coordinate) {
        return onHost().at(point * dimension + coordinate);
    }

    public double[] toArray() {
        return onHost().copy();
    }

    public Points plus(Points other) {
        return plus(1, other);
    }

    public Points minus(Points other) {
        return plus(-1, other);
    }

    /** this + factor · other. */
    public Points plus(double factor, Points other) {
        return apply(Operation.PLUS_MULTIPLE, other, factor);
    }

    public Points plus(double number) {
        return apply(Operation.PLUS_NUMBER, this, number);
    }

    public Points times(double factor) {
        return apply(Operation.TIMES_NUMBER, this, factor);
    }

    public Points times(Points other) {
        return apply(Operation.TIMES, other, 0);
    }

    public Points over(Points other) {
        return apply(Operation.OVER, other, 0);
    }

    public Points exp() {
        return apply(Operation.EXP, this, 0);
    }

    public Points clamp(double low, double high) {
        Points raised = apply(Operation.AT_LEAST, this, low);
        return raised.apply(Operation.AT_MOST, raised, high);
    }

    /** Each point's squared length, as points of one dimension. */
    public abstract Points squaredLengths();

    /** The points at these indices, which may repeat. */
    public abstract Points select(int[] points);

    /** For points on a device, this waits for all the work that is queued there. */
    abstract HostPoints onHost();

    abstract Points apply(Operation operation, Points other, double number);
}
