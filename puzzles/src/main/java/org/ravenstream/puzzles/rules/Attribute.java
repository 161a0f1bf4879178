package org.ravenstream.puzzles.rules;

import java.util.Locale;
import org.ravenstream.puzzles.matrix.Channel;

/** What a rule is about. */
public enum Attribute {
    SHAPE,
    SIZE,
    COLOUR,
    NUMBER,
    POSITION;

    public static Attribute of(Channel channel) {
        return switch (channel) {
            case SHAPE -> SHAPE;
            case SIZE -> SIZE;
            case COLOUR -> COLOUR;
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
