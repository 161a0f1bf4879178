package org.ravenstream.puzzles.files;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.InvalidInputException;

/** An array of numbers in a file. Its data is touched only once an element is read. */
public final class StoredArray {
    private static final int MAX_AXES = 32;

    /** A broadcast view repeats what is stored, and may do so only up to this many elements. */
    private static final long MAX_BROADCAST = 1L << 24;

    /** Numbers of one type, side by side. */
    record Storage(NumberType type, ByteOrder order, long bytes, Supplier<Region> region) {}

    private final NumberType type;
    private final List<Long> shape;
    private final long[] lengths;
    private final long[] strides;
    private final long first;
    private final long size;
    private final boolean isRowMajor;
    private final Supplier<Region> data;

    /** A view whose first element and strides count numbers of the storage. */
    StoredArray(Storage storage, List<Long> shape, List<Long> strides, long first) {
        type = storage.type();
        this.shape = List.copyOf(shape);
        this.strides = Longs.toArray(strides);
        this.first = first;
        lengths = Longs.toArray(shape);
        size = sizeOf(shape);
        if (strides.size() != shape.size() || first < 0 || strides.stream().anyMatch(stride -> stride < 0)) {
            throw damaged();
        }
        long stored = storage.bytes() / type.bytes();
        if (size > 0 && (lastPlace() >= stored || size > Math.max(stored, MAX_BROADCAST))) {
            throw new InvalidInputException("is truncated: the shape " + format(shape) + " needs more than the "
                    + storage.bytes() + " bytes of data that it has; copy or save it again");
        }
        isRowMajor = strides.equals(rowMajor(shape));
        data = Suppliers.memoize(() -> storage.region().get().ordered(storage.order()));
    }

    /** An array that fills its storage. */
    static StoredArray packed(Storage storage, List<Long> shape, boolean columnMajor) {
        long spare = storage.bytes()
                - LongMath.saturatedMultiply(sizeOf(shape), storage.type().bytes());
        if (spare > 0) {
            throw new InvalidInputException("has " + spare
                    + " bytes after its array, as when several are saved to one file; concatenate them and save once");
        }
        return new StoredArray(
                storage, shape, columnMajor ? Lists.reverse(rowMajor(Lists.reverse(shape))) : rowMajor(shape), 0);
    }

    public List<Long> shape() {
        return shape;
    }

    public long size() {
        return size;
    }

    /** The element at an index in row-major order, however the file orders them. */
    public double get(long index) {
        long place = Objects.checkIndex(index, size);
        if (!isRowMajor) {
            place = 0;
            long rest = index;
            for (int axis = lengths.length - 1; axis >= 0; axis--) {
                place += rest % lengths[axis] * strides[axis];
                rest /= lengths[axis];
            }
        }
        return data.get().number(type, (first + place) * type.bytes());
    }

    /** A shape as Python prints it. */
    public static String format(List<? extends Number> shape) {
        return shape.stream().map(String::valueOf).collect(joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
    }

    private long lastPlace() {
        return IntStream.range(0, lengths.length)
                .mapToLong(axis -> LongMath.saturatedMultiply(lengths[axis] - 1, strides[axis]))
                .reduce(first, LongMath::saturatedAdd);
    }

    private static long sizeOf(List<Long> shape) {
        long size = shape.stream().reduce(1L, LongMath::saturatedMultiply);
        if (shape.size() > MAX_AXES || shape.stream().anyMatch(length -> length < 0) || size == Long.MAX_VALUE) {
            throw damaged();
        }
        return size;
    }

    private static List<Long> rowMajor(List<Long> shape) {
        return IntStream.rangeClosed(1, shape.size())
                .mapToObj(axis -> sizeOf(shape.subList(axis, shape.size())))
                .toList();
    }

    private static InvalidInputException damaged() {
        return new InvalidInputException("has a damaged header; save it again");
    }
}
