package org.ravenstream.dashboard.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.dashboard.figures.Published;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.rules.RuleFamily;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.RulePairs;
import org.ravenstream.runs.view.RunView;

/** The tables on how runs on matrices learn: in what order, from when, and which rules. */
record LearningTables(List<Selection.Group> groups) {
    private static final int LEAST_CHECKPOINTS = 3;
    private static final Map<String, Metric> SKILLS = skills();

    private static Map<String, Metric> skills() {
        ImmutableMap.Builder<String, Metric> skills = ImmutableMap.<String, Metric>builder()
                .put("well-formed", BuiltIn.WELL_FORMED)
                .put("valid", BuiltIn.VALID)
                .put("C3", BuiltIn.C3)
                .put("novel C3", BuiltIn.C3_NOVEL)
                .put("completion", BuiltIn.COMPLETION)
                .put("probe", BuiltIn.PROBE)
                .put("held-out rows", BuiltIn.onHeldOutRules(BuiltIn.ROWS))
                .put("held-out completion", Published.HELD_OUT_COMPLETION);
        for (Metric metric : List.of(BuiltIn.C3, BuiltIn.COMPLETION)) {
            for (RuleFamily family : RuleFamily.values()) {
                skills.put(metric.name() + " of " + family.label(), metric.with(BuiltIn.FAMILY, family.label()));
            }
        }
        return skills.buildOrThrow();
    }

    Stream<Table> all() {
        return Stream.of(onsets(), milestones(), correlations());
    }

    private Table onsets() {
        List<String> headings = List.of("run", "per rule", "rules learned at", "copying starts at");
        List<Table.Row> rows = groups.stream()
                .map(group -> List.of(
                        group.label(),
                        group.runs().get(0).settings().getOrDefault("per-rule", ""),
                        stepOfEachSeed(group, RunView::learnedAt),
                        stepOfEachSeed(group, RunView::copiesFrom)))
                .map(texts -> new Table.Row(texts, List.of()))
                .toList();
        return new Table("onsets", "Onsets", headings, List.of(), rows);
    }

    /** With a dash for a seed that has not got there. */
    private static String stepOfEachSeed(Selection.Group group, Function<RunView, Optional<Long>> onset) {
        return group.runs().stream()
                .map(run -> onset.apply(run).map(String::valueOf).orElse("-"))
                .collect(joining(", "));
    }

    private Table milestones() {
        return new Table(
                "milestones",
                "Milestones",
                List.of("run", "figure", "seeds that rise"),
                List.of("first", "highest", "last", "halfway at", "highest at", "fewest trials"),
                groups.stream()
                        .flatMap(group -> SKILLS.entrySet().stream()
                                .flatMap(skill -> milestonesOf(group, skill.getKey(), skill.getValue()).stream()))
                        .toList());
    }

    private static Optional<Table.Row> milestonesOf(Selection.Group group, String skill, Metric metric) {
        List<Course> courses = group.runs().stream()
                .map(run ->
                        run.readings(metric).stream().filter(Reading::isFinal).toList())
                .filter(readings -> readings.size() >= LEAST_CHECKPOINTS)
                .map(Course::new)
                .toList();
        if (courses.stream().allMatch(course -> course.highest().value() == 0)) {
            return Optional.empty();
        }
        Function<Function<Course, Reading>, Table.Cell> values = which ->
                new Table.Cell(courses.stream().map(which).map(Reading::value).toList(), Optional.empty());
        List<Double> halfway =
                courses.stream().flatMap(course -> course.halfway().stream()).toList();
        return Optional.of(new Table.Row(
                List.of(group.label(), skill, String.valueOf(halfway.size())),
                List.of(
                        values.apply(Course::first),
                        values.apply(Course::highest),
                        values.apply(Course::last),
                        Table.Cell.whole(halfway),
                        Table.Cell.whole(courses.stream()
                                .map(course -> (double) course.highest().step())
                                .toList()),
                        Table.Cell.fewestTrials(courses.stream().flatMap(course -> course.readings().stream())))));
    }

    private Table correlations() {
        return new Table(
                "correlations",
                "Correlations of C3 frequency, over rules",
                List.of("run"),
                List.of("with completion", "on trained rules", "with panel overlap"),
                groups.stream()
                        .map(group -> new Table.Row(
                                List.of(group.label()),
                                List.of(
                                        correlation(group, BuiltIn.COMPLETION, run -> RuleSet.ALL),
                                        correlation(group, BuiltIn.COMPLETION, RunView::trained),
                                        correlation(group, BuiltIn.overlap(CopyLevel.PANEL), RunView::trained))))
                        .filter(row -> row.cells().stream()
                                .anyMatch(cell -> !cell.values().isEmpty()))
                        .toList());
    }

    private static Table.Cell correlation(Selection.Group group, Metric other, Function<RunView, RuleSet> rules) {
        return new Table.Cell(
                group.runs().stream()
                        .flatMap(run ->
                                RulePairs.newest(run.history(BuiltIn.C3), run.history(other), other, rules.apply(run))
                                        .flatMap(RulePairs::correlation)
                                        .stream())
                        .toList(),
                Optional.empty());
    }
}
