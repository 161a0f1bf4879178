package org.ravenstream.dashboard.web;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.samples.Mistake;
import org.ravenstream.dashboard.samples.RuleChoice;
import org.ravenstream.dashboard.samples.Sample;
import org.ravenstream.puzzles.drawing.MatrixDrawing;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.view.EventJson;

/**
 * A sample as the page shows it.
 *
 * @param verdict its grade by the rules that were asked about
 * @param cells 243 numbers, in the order row, panel, slot, attribute
 * @param rows the labels of each row's rules
 * @param chosen the labels of those of its rules that were asked about
 * @param puzzleRule for a completion, the label of its puzzle's rule
 * @param truth for a completion, a drawing of the true last panel
 * @param mistake for a wrong completion, why it is wrong
 */
record SampleJson(
        long step,
        int index,
        String verdict,
        String copy,
        Object cells,
        List<List<String>> rows,
        List<String> chosen,
        String drawing,
        @Nullable String puzzleRule,
        @Nullable String truth,
        @Nullable String mistake) {
    static List<SampleJson> of(List<Sample> samples, RuleChoice rules) {
        return samples.stream().map(sample -> of(sample, rules)).toList();
    }

    private static SampleJson of(Sample sample, RuleChoice rules) {
        Sample.Grade grade = sample.gradeBy(rules.rules());
        return new SampleJson(
                sample.step(),
                sample.index(),
                Query.label(grade),
                Query.label(sample.copy()),
                EventJson.of(Matrix.pack(List.of(sample.matrix()))),
                sample.verdict().rows().stream()
                        .map(row -> row.rules().stream().map(Rule::label).toList())
                        .toList(),
                sample.verdict().rows().stream()
                        .flatMap(row -> row.and(rules.isAny() ? RuleSet.NONE : rules.rules()).rules().stream())
                        .map(Rule::label)
                        .distinct()
                        .toList(),
                MatrixDrawing.of(sample.matrix(), sample.puzzle().isPresent()),
                sample.puzzle().map(puzzle -> puzzle.rule().label()).orElse(null),
                sample.puzzle()
                        .map(puzzle -> MatrixDrawing.ofLastPanel(puzzle.truth()))
                        .orElse(null),
                sample.puzzle()
                        .filter(puzzle -> grade == Sample.Grade.WRONG)
                        .map(puzzle -> Mistake.explain(sample.matrix(), puzzle))
                        .orElse(null));
    }
}
