package org.ravenstream.puzzles.iraven;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ravenstream.puzzles.pictures.Pictures;

/** Draws I-RAVEN's panels at one side. It keeps a stencil of each shape that it has met. Thread-safe. */
public final class Painter {
    public static final int FULL_SIDE = Stencil.FULL_SIDE;

    private static final int[] GREYS = {255, 224, 196, 168, 140, 112, 84, 56, 28, 0};

    private record Outline(Slot slot, int type, int size, int angle) {}

    private final int side;
    private final Map<Outline, Stencil> stencils = new ConcurrentHashMap<>();
    private final Map<Configuration, Stencil> dividers = new ConcurrentHashMap<>();

    public Painter(int side) {
        this.side = side;
    }

    public Pictures draw(Configuration configuration, List<List<Shape>> panels) {
        checkArgument(panels.size() == Pictures.PANELS, "the puzzle has %s panels", panels.size());
        byte[] pixels = new byte[Pictures.PANELS * side * side];
        Arrays.fill(pixels, (byte) Pictures.WHITE);
        for (int panel = 0; panel < Pictures.PANELS; panel++) {
            int start = panel * side * side;
            for (Shape shape : panels.get(panel)) {
                stencilOf(configuration, shape).stamp(pixels, start, GREYS[shape.colour()]);
            }
            if (configuration == Configuration.LEFT_RIGHT || configuration == Configuration.UP_DOWN) {
                dividers.computeIfAbsent(
                                configuration, halves -> Stencil.divider(halves == Configuration.LEFT_RIGHT, side))
                        .stamp(pixels, start, Pictures.WHITE);
            }
        }
        return new Pictures(side, pixels);
    }

    private Stencil stencilOf(Configuration configuration, Shape shape) {
        Slot slot = configuration.components().get(shape.component()).slots().get(shape.slot());
        return stencils.computeIfAbsent(
                new Outline(slot, shape.type(), shape.size(), shape.angle()), unused -> Stencil.of(slot, shape, side));
    }
}
