package org.ravenstream.models.solvers;

/** Points on the Java heap, in double precision. */
final class HostPoints extends Points {
    private final double[] values;

    HostPoints(double[] values, int dimension) {
        super(values.length / dimension, dimension);
        this.values = values;
    }

    double at(int index) {
        return values[index];
    }

    double[] copy() {
        return values.clone();
    }

    @Override
    HostPoints onHost() {
        return this;
    }

    @Override
    Points apply(Operation operation, Points other, double number) {
        if (other instanceof DevicePoints there) {
            return there.memory().hold(this).apply(operation, there, number);
        }
        double[] others = other.onHost().values;
        return tabulate(count(), dimension(), i -> operation.of(values[i], others[i], number));
    }

    @Override
    public Points squaredLengths() {
        return tabulate(count(), 1, point -> {
            double sum = 0;
            for (int i = point * dimension(); i < (point + 1) * dimension(); i++) {
                sum += values[i] * values[i];
            }
            return sum;
        });
    }

    @Override
    public Points select(int[] points) {
        return tabulate(points.length, dimension(), i -> get(points[i / dimension()], i % dimension()));
    }
}
