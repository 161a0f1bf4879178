package org.ravenstream.models.choice;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.pictures.Pictures;

/** Which of a puzzle's sixteen panels make up its lines: its rows, or its columns. */
public record Grid(int lineStride, int panelStride) {
    /** The first two lines, and the third with each candidate. */
    public static final int LINES = 2 + Pictures.CANDIDATES;

    /** Lines 1 and 2, line 1 with each third line, and line 2 with each third line. */
    public static final List<List<Integer>> PAIRS = Stream.concat(
                    Stream.of(List.of(0, 1)),
                    Stream.of(0, 1)
                            .flatMap(first -> IntStream.range(2, LINES).mapToObj(third -> List.of(first, third))))
            .toList();

    public static final Grid ROWS = new Grid(3, 1);
    public static final Grid COLUMNS = new Grid(1, 3);

    /** The three panels of each of some lines, side by side, from (puzzle, panel, ...). */
    public Tensor gather(Tensor panels, List<Integer> lines) {
        return pick(
                panels,
                lines.stream()
                        .flatMap(line -> IntStream.range(0, 3).mapToObj(place -> panelOf(line, place)))
                        .toList());
    }

    /** Some entries of the second axis. */
    public static Tensor pick(Tensor items, List<Integer> places) {
        return items.select(1, items.trace().constant(Array.tabulate(List.of(places.size()), places::get)));
    }

    /** For each candidate, the dot product of the first two lines' rule with that of each of them and the third. */
    public static List<Tensor> agreements(Tensor rulesOfPairs) {
        Tensor first = rulesOfPairs.slice(1, 0, 1);
        return rulesOfPairs.slice(1, 1, PAIRS.size()).times(first).sum(-1).chunks(2, 1);
    }

    private int panelOf(int line, int place) {
        return line >= 2 && place == 2
                ? Pictures.CONTEXT + line - 2
                : Math.min(line, 2) * lineStride + place * panelStride;
    }
}
