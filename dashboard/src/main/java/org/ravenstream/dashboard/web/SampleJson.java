package org.ravenstream.dashboard.web;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.samples.Sample;
import org.ravenstream.puzzles.drawing.MatrixDrawing;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.runs.view.EventJson;

/**
 * A sample as the page shows it.
 *
 * @param cells 243 numbers, in the order row, panel, slot, attribute
 * @param rows the labels of each row's rules
 * @param puzzleRule for a completion, the label of its puzzle's rule
 * @param truth for a completion, a drawing of the true last panel
 */
record SampleJson(
        long step,
        int index,
        String verdict,
        String copy,
        Object cells,
        List<List<String>> rows,
        String drawing,
        @Nullable String puzzleRule,
        @Nullable String truth) {
    static List<SampleJson> of(List<Sample> samples) {
        return samples.stream().map(SampleJson::of).toList();
    }

    private static SampleJson of(Sample sample) {
        return new SampleJson(
                sample.step(),
                sample.index(),
                Query.label(sample.grade()),
                Query.label(sample.copy()),
                EventJson.of(Matrix.pack(List.of(sample.matrix()))),
                sample.verdict().rows().stream()
                        .map(row -> row.rules().stream().map(Rule::label).toList())
                        .toList(),
                MatrixDrawing.of(sample.matrix(), sample.puzzle().isPresent()),
                sample.puzzle().map(puzzle -> puzzle.rule().label()).orElse(null),
                sample.puzzle()
                        .map(puzzle -> MatrixDrawing.ofLastPanel(puzzle.truth()))
                        .orElse(null));
    }
}
