package org.ravenstream.dashboard.figures;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ravenstream.dashboard.advice.Advice;
import org.ravenstream.dashboard.advice.Replays;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleFamily;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Recipe;

/** The paper's curves of learning. */
record Learning(Selection selection) {

    private static final String MATRICES = "share of matrices";
    private static final String ROWS = "share of rows";
    private static final String ANSWERS = "share of answers";

    Stream<Panel> panels() {
        List<RunView> runs = selection.runs();
        Stream<Panel> always = Stream.of(
                shares(
                        "c3",
                        "Rule consistency (C3)",
                        "Matrices whose three rows follow one rule. A novel one has no row of the training split.",
                        MATRICES,
                        Published.references(runs, BuiltIn.C3),
                        Line.of("C3", BuiltIn.C3),
                        Line.of("novel", BuiltIn.C3_NOVEL).aside()),
                shares(
                        "hierarchy",
                        "The hierarchy of skills",
                        "Well-formed objects, valid rows, two rows of one rule (C2), and all three (C3).",
                        "share",
                        List.of(new Plot.Guide("valid by chance", requireNonNull(BuiltIn.CHANCE.get(BuiltIn.VALID)))),
                        Line.of("C3", BuiltIn.C3),
                        Line.of("C2", BuiltIn.C2),
                        Line.of("valid", BuiltIn.VALID),
                        Line.of("well-formed", BuiltIn.WELL_FORMED)),
                shares(
                        "valid",
                        "Valid rows",
                        "Rows that follow some rule. The same panels, shuffled among rows, show how many would by luck.",
                        ROWS,
                        Published.references(runs, BuiltIn.VALID),
                        Line.of("valid", BuiltIn.VALID),
                        Line.of("shuffled", BuiltIn.VALID_SHUFFLED).aside()),
                shares(
                        "completion",
                        "Completion",
                        "Answers that make their puzzle consistent." + heldOutPuzzles(),
                        ANSWERS,
                        Stream.of(
                                        Published.references(runs, BuiltIn.COMPLETION),
                                        baseline("copying the eighth panel", BuiltIn.byCopying(BuiltIn.COMPLETION)),
                                        baseline(
                                                "copying, on held-out rules",
                                                BuiltIn.byCopying(Published.HELD_OUT_COMPLETION)))
                                .flatMap(List::stream)
                                .toList(),
                        Line.of("all rules", BuiltIn.COMPLETION),
                        Line.of("trained", Published.TRAINED_COMPLETION),
                        Line.of("held-out", Published.HELD_OUT_COMPLETION)),
                shares(
                        "families",
                        "C3 by rule family",
                        "Matrices that are consistent by a rule of each family.",
                        MATRICES,
                        List.of(),
                        families(BuiltIn.C3)),
                shares(
                        "completion-families",
                        "Completion by rule family",
                        "Right answers to each family's puzzles.",
                        ANSWERS,
                        List.of(),
                        families(BuiltIn.COMPLETION)),
                shares(
                        "held-out",
                        "Trained and held-out rules: rows",
                        "Rows that follow any such rule.",
                        ROWS,
                        baseline("held-out by chance", BuiltIn.byChance(BuiltIn.onHeldOutRules(BuiltIn.ROWS))),
                        trainedAndHeldOut(BuiltIn.ROWS)),
                shares(
                        "held-out-c3",
                        "Trained and held-out rules: C3",
                        "Matrices that are consistent by any such rule.",
                        MATRICES,
                        List.of(),
                        trainedAndHeldOut(BuiltIn.C3)),
                shares(
                        "memorization",
                        "Memorization: panels",
                        "Only the excess over the control, which the model never saw, is memorized.",
                        "share of panels",
                        baseline("the control's own overlap", BuiltIn.overlap(CopyLevel.PANEL)),
                        copies(CopyLevel.PANEL)),
                shares(
                        "memorization-rows",
                        "Memorization: rows",
                        "Rows that are copies, however their objects are arranged.",
                        ROWS,
                        List.of(),
                        copies(CopyLevel.ARRANGEMENT_FREE_ROW)));
        return Streams.concat(
                always,
                probes(),
                byRecipe(BuiltIn.C3, "C3", MATRICES),
                byRecipe(BuiltIn.COMPLETION, "Completion", ANSWERS));
    }

    private Panel shares(
            String kind, String title, String note, String unit, List<Plot.Guide> references, Line... lines) {
        Task task = BuiltIn.taskOf(lines[0].metric());
        Advice whenEmpty =
                task == Task.PROBE ? new Advice("No probe is scored yet.") : Replays.toDraw(task, selection.runs());
        return new Panel(kind, title, note, whenEmpty, new Histories(selection).plot(unit, List.of(lines), references));
    }

    private String heldOutPuzzles() {
        return selection.runs().stream()
                .flatMap(run -> run.readings(Published.HELD_OUT_COMPLETION).stream())
                .filter(Reading::isFinal)
                .flatMap(reading -> Stream.ofNullable(reading.figure().getTrials()))
                .min(Comparator.naturalOrder())
                .map(trials -> " A point on held-out rules rests on " + Math.round(trials) + " puzzles or more.")
                .orElse("");
    }

    private Stream<Panel> probes() {
        return selection.runs().stream()
                        .allMatch(run -> run.plan().recipes(Task.PROBE).isEmpty())
                ? Stream.empty()
                : Stream.of(shares(
                        "probe",
                        "Linear probe",
                        "How well the best layer tells the 40 rules apart.",
                        "accuracy",
                        Published.references(selection.runs(), BuiltIn.PROBE),
                        Line.of("probe", BuiltIn.PROBE)));
    }

    /** Shown once some run has a history by a further recipe, as a replay gives it. */
    private Stream<Panel> byRecipe(Metric metric, String name, String unit) {

        Map<String, Line> lines = new LinkedHashMap<>();
        boolean hasFurther = false;
        for (RunView run : selection.runs()) {
            List<Recipe> recipes = run.plan().recipes(BuiltIn.taskOf(metric));
            for (Recipe recipe : recipes) {
                if (run.cards().history(recipe.getId(), BuiltIn.CONSISTENCY).size() > 1) {
                    hasFurther |= recipes.indexOf(recipe) > 0;
                    lines.putIfAbsent(
                            recipe.getId(),
                            new Line(
                                    RecipeLabels.brief(run.plan(), recipe),
                                    metric.with("recipe", recipe.getId()),
                                    any -> Line.points(any, any.readings(recipe, metric))));
                }
            }
        }
        if (!hasFurther) {
            return Stream.empty();
        }
        return Stream.of(shares(
                metric.name() + "-recipes",
                name + " by recipe",
                "Every recipe that covers several checkpoints.",
                unit,
                List.of(),
                lines.values().toArray(Line[]::new)));
    }

    /** A figure of the dataset, if the runs agree on it. */
    private List<Plot.Guide> baseline(String label, Metric metric) {
        List<Double> values = selection.runs().stream()
                .flatMap(run -> run.newest(metric).stream())
                .map(Reading::value)
                .distinct()
                .toList();
        return values.size() == 1 ? List.of(new Plot.Guide(label, values.get(0))) : List.of();
    }

    private static Line[] families(Metric metric) {
        return Stream.of(RuleFamily.values())
                .map(family -> Line.of(family.label(), metric.with(BuiltIn.FAMILY, family.label())))
                .toArray(Line[]::new);
    }

    private static Line[] trainedAndHeldOut(Metric metric) {
        return new Line[] {
            Line.of("trained", BuiltIn.onTrainedRules(metric)), Line.of("held-out", BuiltIn.onHeldOutRules(metric))
        };
    }

    private static Line[] copies(CopyLevel level) {
        return new Line[] {
            Line.of("in the training split", BuiltIn.copies(level, Split.TRAIN)),
            Line.of("in the control", BuiltIn.copies(level, Split.CONTROL))
        };
    }
}
