package org.ravenstream.lab.check;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;

/** How many items of some matrices occur in a set of others, at each level. */
final class CopyCounts {
    private final CopyIndex index;
    private final Map<CopyLevel, Long> copies = new EnumMap<>(CopyLevel.class);
    private long matrices;

    CopyCounts(CopyIndex index) {
        this.index = index;
    }

    void add(Matrix matrix) {
        matrices++;
        CopyLevel.ALL.forEach(level -> copies.merge(level, (long) index.copies(level, matrix), Long::sum));
    }

    long of(CopyLevel level) {
        return copies.getOrDefault(level, 0L);
    }

    long items(CopyLevel level) {
        return matrices * level.itemsPerMatrix();
    }

    /** Adds the exact counts under a key, and the arrangement-free ones beside it. */
    void putInto(Map<String, Object> json, String key) {
        json.put(
                key,
                new TreeMap<>(Map.of(
                        "matrix", of(CopyLevel.MATRIX),
                        "row", of(CopyLevel.ROW),
                        "panel", of(CopyLevel.PANEL),
                        "rowByAttribute", ofEach(CopyLevel.SHAPE_ROW, CopyLevel.SIZE_ROW, CopyLevel.COLOUR_ROW),
                        "panelByAttribute",
                                ofEach(CopyLevel.SHAPE_PANEL, CopyLevel.SIZE_PANEL, CopyLevel.COLOUR_PANEL))));
        json.put(
                key + "ArrangementFree",
                new TreeMap<>(Map.of(
                        "matrix", of(CopyLevel.ARRANGEMENT_FREE_MATRIX), "row", of(CopyLevel.ARRANGEMENT_FREE_ROW))));
    }

    private List<Long> ofEach(CopyLevel... levels) {
        return Stream.of(levels).map(this::of).toList();
    }
}
