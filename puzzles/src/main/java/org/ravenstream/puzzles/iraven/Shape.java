package org.ravenstream.puzzles.iraven;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import java.util.List;

/**
 * One shape of a panel, by I-RAVEN's levels.
 *
 * @param slot its place among its component's slots
 * @param type 1 to 5: triangle, square, pentagon, hexagon, circle
 * @param size 0 to 5: 0.4 to 0.9 of its slot
 * @param colour 0 to 9: white to black
 * @param angle 0 to 7: -135° to 180°, anticlockwise
 */
public record Shape(int component, int slot, int type, int size, int colour, int angle) {
    static final int TYPES = 5;
    static final int SIZES = 6;
    static final int COLOURS = 10;
    static final int ANGLES = 8;

    public Shape {
        checkArgument(
                type >= 1
                        && type <= TYPES
                        && size >= 0
                        && size < SIZES
                        && colour >= 0
                        && colour < COLOURS
                        && angle >= 0
                        && angle < ANGLES,
                "a shape's level is out of range");
    }

    /** Its type, size, colour or slot. */
    public int get(Trait trait) {
        return switch (trait) {
            case TYPE -> type;
            case SIZE -> size;
            case COLOUR -> colour;
            case POSITION -> slot;
            case LAYOUT, NUMBER -> throw new IllegalArgumentException("one shape has no " + trait);
        };
    }

    Shape with(Trait trait, int value) {
        return new Shape(
                component,
                trait == Trait.POSITION ? value : slot,
                trait == Trait.TYPE ? value : type,
                trait == Trait.SIZE ? value : size,
                trait == Trait.COLOUR ? value : colour,
                angle);
    }

    /** The first shapes, each with its own of these values. */
    static List<Shape> withEach(List<Shape> shapes, Trait trait, List<Integer> values) {
        return Streams.zip(shapes.stream(), values.stream(), (shape, value) -> shape.with(trait, value))
                .toList();
    }
}
