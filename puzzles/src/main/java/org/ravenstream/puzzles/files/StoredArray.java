package org.ravenstream.puzzles.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/** An array of numbers in a file. Its data is touched only once an element is read. */
public final class StoredArray {
    static final int MAX_AXES = 32;

    /** A broadcast view repeats what is stored, and may do so only up to this many elements. */
    private static final long MAX_BROADCAST = 1L << 24;

    /** Numbers of one type, side by side. */
    record Storage(NumberType type, ByteOrder order, long bytes, Supplier<Region> region) {}

    private final NumberType type;
    private final List<Long> shape;
    private final long size;
    private final LongToDoubleFunction elements;

    private StoredArray(NumberType type, List<Long> shape, LongToDoubleFunction elements) {
        this.type = type;
        this.shape = List.copyOf(shape);
        this.elements = elements;
        size = sizeOf(shape);
    }

    /** A view whose first element and strides count numbers of the storage. */
    static StoredArray strided(Storage storage, List<Long> shape, List<Long> strides, long first) {
        long size = sizeOf(shape);
        if (strides.size() != shape.size() || first < 0 || strides.stream().anyMatch(stride -> stride < 0)) {
            throw damagedHeader();
        }
        long[] lengths = Longs.toArray(shape);
        long[] steps = Longs.toArray(strides);
        NumberType type = storage.type();
        long stored = storage.bytes() / type.bytes();
        if (size > 0 && (lastPlace(lengths, steps, first) >= stored || size > Math.max(stored, MAX_BROADCAST))) {
            throw new InvalidInputException("is truncated: the shape " + format(shape) + " needs more than the "
                    + storage.bytes() + " bytes of data that it has; copy or save it again");
        }
        boolean isRowMajor = strides.equals(rowMajor(shape));
        Supplier<Region> data = Suppliers.memoize(() -> storage.region().get().ordered(storage.order()));
        return new StoredArray(
                type,
                shape,
                index -> data.get()
                        .number(type, (first + (isRowMajor ? index : placeOf(index, lengths, steps))) * type.bytes()));
    }

    /** Some arrays along their first axis, if they are alike but for its length. */
    static Optional<StoredArray> joined(List<StoredArray> parts) {
        if (parts.isEmpty() || parts.stream().anyMatch(part -> part.shape.size() < 2 || part.size == 0)) {
            return Optional.empty();
        }
        StoredArray first = parts.get(0);
        List<Long> inner = first.shape.subList(1, first.shape.size());
        NavigableMap<Long, StoredArray> byStart = new TreeMap<>();
        long size = 0;
        for (StoredArray part : parts) {
            if (part.type != first.type
                    || !part.shape.subList(1, part.shape.size()).equals(inner)) {
                return Optional.empty();
            }
            byStart.put(size, part);
            size = LongMath.saturatedAdd(size, part.size);
        }
        // A small pickle can name one tensor very often, as a broadcast view repeats its storage.
        if (Set.copyOf(parts).size() < parts.size() && size > MAX_BROADCAST) {
            return Optional.empty();
        }
        List<Long> shape =
                Stream.concat(Stream.of(size / sizeOf(inner)), inner.stream()).toList();
        return Optional.of(first.seenAs(shape, index -> {
            Map.Entry<Long, StoredArray> part = requireNonNull(byStart.floorEntry(index));
            return part.getValue().get(index - part.getKey());
        }));
    }

    /** An array whose elements are worked out from this one's. */
    StoredArray seenAs(List<Long> otherShape, LongToDoubleFunction otherElements) {
        return new StoredArray(type, otherShape, otherElements);
    }

    /** What -1 becomes when it is cast to this array's type. */
    double minusOne() {
        return type.minusOne();
    }

    /** An array that fills its storage. */
    static StoredArray packed(Storage storage, List<Long> shape, boolean columnMajor) {
        long spare = storage.bytes()
                - LongMath.saturatedMultiply(sizeOf(shape), storage.type().bytes());
        if (spare > 0) {
            throw new InvalidInputException("has " + spare
                    + " bytes after its array, as when several are saved to one file; concatenate them and save once");
        }
        return strided(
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
        return elements.applyAsDouble(Objects.checkIndex(index, size));
    }

    private static long placeOf(long index, long[] lengths, long[] strides) {
        long place = 0;
        long rest = index;
        for (int axis = lengths.length - 1; axis >= 0; axis--) {
            place += rest % lengths[axis] * strides[axis];
            rest /= lengths[axis];
        }
        return place;
    }

    /** A shape as Python prints it. */
    public static String format(List<? extends Number> shape) {
        return shape.stream().map(String::valueOf).collect(joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
    }

    private static long lastPlace(long[] lengths, long[] strides, long first) {
        return IntStream.range(0, lengths.length)
                .mapToLong(axis -> LongMath.saturatedMultiply(lengths[axis] - 1, strides[axis]))
                .reduce(first, LongMath::saturatedAdd);
    }

    private static long sizeOf(List<Long> shape) {
        long size = shape.stream().reduce(1L, LongMath::saturatedMultiply);
        if (shape.size() > MAX_AXES || shape.stream().anyMatch(length -> length < 0) || size == Long.MAX_VALUE) {
            throw damagedHeader();
        }
        return size;
    }

    private static List<Long> rowMajor(List<Long> shape) {
        return IntStream.rangeClosed(1, shape.size())
                .mapToObj(axis -> sizeOf(shape.subList(axis, shape.size())))
                .toList();
    }

    static InvalidInputException damagedHeader() {
        return new InvalidInputException("has a damaged header; save it again");
    }
}
