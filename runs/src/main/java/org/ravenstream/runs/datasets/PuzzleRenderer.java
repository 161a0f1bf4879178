package org.ravenstream.runs.datasets;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.Painter;
import org.ravenstream.puzzles.iraven.Shape;
import org.ravenstream.puzzles.pictures.Pictures;
import org.ravenstream.schemas.events.DatasetPuzzle;

/** Gives puzzles' pictures at one side: it draws the generated ones, and resizes the imported ones. Thread-safe. */
public final class PuzzleRenderer {
    /** A painter takes seconds to meet all its shapes, so a sweep's runs share one. */
    private static final LoadingCache<Integer, Painter> PAINTERS =
            CacheBuilder.newBuilder().softValues().build(CacheLoader.from(Painter::new));

    private final int side;
    private final Painter painter;

    public PuzzleRenderer(int side) {
        this.side = side;
        painter = PAINTERS.getUnchecked(side);
    }

    public Pictures picturesOf(DatasetPuzzle puzzle) {
        if (puzzle.getShapes().isEmpty()) {
            byte[] deflated = new byte[puzzle.getPixels().remaining()];
            puzzle.getPixels().duplicate().get(deflated);
            return Pictures.inflate(puzzle.getSide(), deflated).resized(side);
        }
        return painter.draw(
                Configuration.parse(puzzle.getGroup()),
                Lists.transform(
                        puzzle.getShapes(),
                        panel -> Lists.transform(
                                panel,
                                shape -> new Shape(
                                        shape.getComponent(),
                                        shape.getSlot(),
                                        shape.getType(),
                                        shape.getSize(),
                                        shape.getColour(),
                                        shape.getAngle()))));
    }
}
