package org.ravenstream.models.tensor;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.apiguardian.api.API;
import org.ravenstream.puzzles.matrix.Matrix;

/** Row-major float32 numbers on the Java heap. Values are shared, not copied, so treat them as read-only. */
@API(status = API.Status.STABLE)
public final class Array {
    private final float[] values;
    private final List<Integer> shape;

    public Array(float[] values, List<Integer> shape) {
        checkArgument(values.length == sizeOf(shape), "%s values do not fill the shape %s", values.length, shape);
        this.values = values;
        this.shape = List.copyOf(shape);
    }

    public static Array of(float[] values, Integer... shape) {
        return new Array(values, List.of(shape));
    }

    /** An array with no axes. */
    public static Array scalar(double value) {
        return of(new float[] {(float) value});
    }

    /** An array whose elements are a function of their row-major index, evaluated in order. */
    public static Array tabulate(List<Integer> shape, IntToDoubleFunction element) {
        float[] values = new float[sizeOf(shape)];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) element.applyAsDouble(i);
        }
        return new Array(values, shape);
    }

    /** The matrices' values, as (matrix, cell). */
    public static Array ofCells(List<Matrix> matrices) {
        // A packed list makes a new matrix at each get.
        List<Matrix> fetched = List.copyOf(matrices);
        return tabulate(
                List.of(fetched.size(), Matrix.CELLS),
                i -> fetched.get(i / Matrix.CELLS).cell(i % Matrix.CELLS));
    }

    public static Array zeros(List<Integer> shape) {
        return new Array(new float[sizeOf(shape)], shape);
    }

    @API(status = API.Status.INTERNAL)
    public static int sizeOf(List<Integer> shape) {
        return shape.stream().reduce(1, Math::multiplyExact);
    }

    public float[] values() {
        return values;
    }

    public List<Integer> shape() {
        return shape;
    }
}
