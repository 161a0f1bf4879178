package org.ravenstream.puzzles.files;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;

/** An array's numbers as the values of cells, on their raw scale. */
final class Cells {
    private static final int SAMPLE = 1024 * Matrix.CELLS;

    /** Normalised values end at 1.86, while about a third of raw ones lie above this. */
    private static final double ABOVE_NORMALISED = 2.5;

    private static final double LEAST_SHARE_ABOVE = 0.02;

    private final Path path;
    private final StoredArray array;
    private final boolean isNormalised;

    Cells(Path path, StoredArray array, Hints hints) {
        this.path = path;
        this.array = array;
        double[] sample = sample();
        boolean isWhole = DoubleStream.of(sample).noneMatch(value -> Math.abs(value - Math.rint(value)) > 0);
        long large = DoubleStream.of(sample)
                .filter(value -> value > ABOVE_NORMALISED)
                .count();
        if (!isWhole
                && large < LEAST_SHARE_ABOVE * sample.length
                && hints.values().isEmpty()) {
            throw new InvalidInputException(path + " looks still normalised, since hardly a value is above "
                    + ABOVE_NORMALISED + "; give " + hints.valuesFlag() + " normalised to undo that, or "
                    + hints.valuesFlag() + " raw to round it as it is");
        }
        isNormalised = !isWhole && hints.values().equals(Optional.of(Hints.Values.NORMALISED));
    }

    /** The first read is what unpacks a compressed array, and so may find it damaged. */
    private double[] sample() {
        try {
            return LongStream.range(0, Math.min(SAMPLE, array.size()))
                    .mapToDouble(array::get)
                    .toArray();
        } catch (InvalidInputException e) {
            throw new InvalidInputException(path + " " + e.getMessage());
        }
    }

    /** The matrix with an index, whose cells lie at these places of the array. A cell at a negative one is empty. */
    Matrix matrix(int index, IntToLongFunction placeOfCell) {
        try {
            return Matrix.rounding(cell -> value(placeOfCell.applyAsLong(cell), Channel.ALL.get(cell % 3)));
        } catch (ArithmeticException e) {
            throw new InvalidInputException(
                    path + ": in matrix " + index + " " + e.getMessage() + "; remove or replace such values");
        }
    }

    private double value(long place, Channel channel) {
        if (place < 0) {
            return Matrix.EMPTY;
        }
        return isNormalised ? array.get(place) * channel.deviation() + channel.mean() : array.get(place);
    }
}
