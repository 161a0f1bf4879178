package org.ravenstream.puzzles.files;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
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

    /** On either scale, only noise lies below this. */
    private static final double BELOW_EITHER = -2;

    private static final double FEW = 0.02;

    /** So many full panels in a row do not come by chance. */
    private static final int NEVER_ALL_FULL = 3 * Matrix.CELLS;

    private final Path path;
    private final StoredArray array;
    private final double minusOne;
    private final Hints.Values scale;
    private final boolean keepsZeros;

    Cells(Path path, StoredArray array, Hints hints) {
        this.path = path;
        this.array = array;
        minusOne = array.minusOne();
        keepsZeros = hints.keepsZeros();
        double[] sample = sample();
        scale = DoubleStream.of(sample).noneMatch(value -> Math.abs(value - Math.rint(value)) > 0)
                ? scaleOfWholeNumbers(sample, hints)
                : scaleOfFractions(sample, hints);
    }

    private Hints.Values scaleOfWholeNumbers(double[] sample, Hints hints) {
        if (DoubleStream.of(sample).anyMatch(value -> value < 0 || value == minusOne)) {
            return Hints.Values.RAW;
        }
        Optional<Hints.Values> given = hints.values().filter(values -> values != Hints.Values.NORMALISED);
        // An untrained model may fill every slot with a middling value, and a new file is all zeros.
        boolean hasOtherMark = DoubleStream.of(sample).anyMatch(value -> value == 0 || value > Byte.MAX_VALUE)
                && DoubleStream.of(sample).anyMatch(value -> value > 0);
        if (given.isEmpty() && sample.length >= NEVER_ALL_FULL && hasOtherMark) {
            throw new InvalidInputException(path + " starts with no -1, which marks an empty slot; give "
                    + hints.valuesFlag() + " shifted if 0 does, or " + hints.valuesFlag() + " raw to take it as it is");
        }
        return given.orElse(Hints.Values.RAW);
    }

    private Hints.Values scaleOfFractions(double[] sample, Hints hints) {
        Predicate<DoublePredicate> areFew =
                which -> DoubleStream.of(sample).filter(which).count() < FEW * sample.length;
        boolean isSmall = areFew.test(value -> value > ABOVE_NORMALISED);
        if (hints.values().isEmpty() && (isSmall || !areFew.test(value -> value < BELOW_EITHER))) {
            throw new InvalidInputException(path
                    + (isSmall
                            ? " looks still normalised, since hardly a value is above " + ABOVE_NORMALISED
                            : " is too noisy to show whether it is still normalised")
                    + "; give " + hints.valuesFlag() + " normalised to undo that, or " + hints.valuesFlag()
                    + " raw to round it as it is");
        }
        return hints.values().orElse(Hints.Values.RAW);
    }

    /** How the numbers were read, in words. */
    String describe() {
        return scale.name().toLowerCase(Locale.ROOT) + " values"
                + (minusOne > 0 && scale == Hints.Values.RAW
                        ? String.format(Locale.ROOT, " with %.0f for empty", minusOne)
                        : "");
    }

    /** Refuses a matrix whose numbers, at these places, are what a new file is filled with. */
    void checkWritten(int matrix, StoredArray numbers, long from, long length) {
        for (long place = from; place < from + length; place++) {
            if (keepsZeros || numbers.get(place) != 0) {
                return;
            }
        }
        throw new UnfinishedFileException(path, matrix);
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
        double stored = array.get(place);
        return switch (scale) {
            case RAW -> stored == minusOne ? Matrix.EMPTY : stored;
            case NORMALISED -> stored * channel.deviation() + channel.mean();
            case SHIFTED -> stored - 1;
        };
    }
}
