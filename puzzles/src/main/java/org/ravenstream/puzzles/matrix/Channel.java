package org.ravenstream.puzzles.matrix;

import java.util.List;
import java.util.Locale;
import org.apiguardian.api.API;

/** One of the three numbers that describe an object. */
@API(status = API.Status.STABLE)
public enum Channel {
    SHAPE(0, 7, 1.5, 2.5),
    SIZE(1, 10, 2.5, 3.5),
    COLOUR(2, 10, 2.5, 3.5);

    public static final List<Channel> ALL = List.of(values());

    private final int index;
    private final int valueCount;

    private final double mean;
    private final double deviation;

    Channel(int index, int valueCount, double mean, double deviation) {
        this.mean = mean;
        this.deviation = deviation;
        this.index = index;
        this.valueCount = valueCount;
    }

    /** The channel's place on the attribute axis of every array layout. */
    public int index() {
        return index;
    }

    /** Legal values run from 0 to one below this. */
    public int valueCount() {
        return valueCount;
    }

    /** What the paper subtracts from a value to normalise it. */
    public double mean() {
        return mean;
    }

    /** What it then divides by. */
    public double deviation() {
        return deviation;
    }

    public boolean allows(int value) {
        return value >= 0 && value < valueCount;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
