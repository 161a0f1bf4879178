package org.ravenstream.puzzles.matrix;

import java.util.List;
import java.util.Locale;

/** One of the three numbers that describe an object. */
public enum Channel {
    SHAPE(0, 7),
    SIZE(1, 10),
    COLOUR(2, 10);

    public static final List<Channel> ALL = List.of(values());

    private final int index;
    private final int valueCount;

    Channel(int index, int valueCount) {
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

    public boolean allows(int value) {
        return value >= 0 && value < valueCount;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
