package org.ravenstream.dashboard.figures;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.view.RunView;

/** How runs on eight-choice puzzles learn. */
record AnswerCurves(Selection selection) {
    private static final String ANSWERS = "share of answers";
    private static final String NO_ANSWERS =
            "No puzzles are answered yet. They follow each checkpoint, and a logarithmic axis leaves out step 0.";

    Stream<Panel> panels() {
        List<Plot.Guide> references = Stream.concat(
                        Stream.of(new Plot.Guide("chance", requireNonNull(BuiltIn.CHANCE.get(BuiltIn.TEST_ACCURACY)))),
                        selection.runs().stream()
                                .flatMap(run -> PublishedAccuracy.references(run).stream())
                                .distinct())
                .toList();
        List<Panel> panels = Lists.newArrayList(
                panel(
                        "accuracy",
                        "Accuracy",
                        "Puzzles whose right candidate the model picks.",
                        ANSWERS,
                        references,
                        List.of(
                                Line.of("test", BuiltIn.TEST_ACCURACY),
                                Line.of("validation", BuiltIn.VALIDATION_ACCURACY))),
                panel(
                        "codes",
                        "Live codes and perplexity",
                        "Codes in use on the " + shownSplit(selection.runs()).label()
                                + " split, and how many equally used ones would have the same entropy. Only ARII has codes.",
                        "codes",
                        List.of(),
                        List.of(
                                Line.of("live", onShownSplit(BuiltIn.LIVE_CODES)),
                                Line.of("perplexity", onShownSplit(BuiltIn.PERPLEXITY)))));
        Metric accuracy = onShownSplit(BuiltIn.ACCURACY);
        List<Line> groups = selection.runs().stream()
                .flatMap(run -> Breakdown.groupsOf(run, accuracy).stream())
                .distinct()
                .map(group -> Line.of(group, accuracy.with(BuiltIn.GROUP, group)))
                .toList();
        if (groups.size() > 1) {
            String note = "On the " + accuracy.labels().get(BuiltIn.SPLIT) + " split.";
            panels.add(
                    panel("accuracy-groups", "Accuracy by configuration or regime", note, ANSWERS, List.of(), groups));
        }
        return panels.stream();
    }

    private Panel panel(
            String kind, String title, String note, String unit, List<Plot.Guide> references, List<Line> lines) {
        return new Panel(kind, title, note, NO_ANSWERS, new Histories(selection).plot(unit, lines, references));
    }

    private Metric onShownSplit(Metric metric) {
        return BuiltIn.on(shownSplit(selection.runs()), metric);
    }

    /** The test split, unless none of these runs answers it. */
    static Split shownSplit(List<RunView> runs) {
        return runs.stream()
                        .anyMatch(run ->
                                run.plan().firstRecipe(BuiltIn.TEST_ACCURACY).isPresent())
                ? Split.TEST
                : Split.VALIDATION;
    }
}
