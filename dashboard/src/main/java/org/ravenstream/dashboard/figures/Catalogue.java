package org.ravenstream.dashboard.figures;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.runs.view.ScalarCurve;

/** Every chart that there is for a selection, by the view that shows it. */
public record Catalogue(Selection selection, ShardFinder finder) {
    /** The pages of charts. */
    public enum View {
        LEARNING,
        RULES,
        COMPARISONS,
        METRICS
    }

    public List<Panel> panels(View view) {
        return switch (view) {
            case LEARNING -> learning();
            case RULES ->
                selection.members().stream()
                        .flatMap(member -> switch (member.run().domain()) {
                            case MATRICES -> new ByRule(member, selection.step()).panels();
                            case CHOICES -> new AnswerMaps(member, selection.step()).panels();
                        })
                        .toList();
            case COMPARISONS ->
                of(
                                Domain.MATRICES,
                                runs -> Streams.concat(
                                        new Methods(runs).panels(),
                                        new Scaling(runs).panels(),
                                        runs.members().stream()
                                                .flatMap(member ->
                                                        new ProbeCharts(member, selection.step(), finder).panels())))
                        .toList();
            case METRICS ->
                Stream.of(false, true)
                        .flatMap(new AnyMetrics(selection)::panels)
                        .toList();
        };
    }

    /** The checkpoints that a view's charts of one checkpoint can show, in order. */
    public List<Long> steps(View view) {
        Stream<Long> probed = selection.runs().stream()
                .flatMap(run -> run.readings(BuiltIn.PROBE).stream())
                .map(Reading::step);
        Stream<Long> steps = switch (view) {
            case LEARNING, METRICS -> Stream.empty();
            case RULES -> Stream.concat(probed, selection.runs().stream().flatMap(Catalogue::scoredSteps));
            case COMPARISONS -> Stream.concat(probed, new Methods(selection).steps());
        };
        return steps.distinct().sorted().toList();
    }

    private static Stream<Long> scoredSteps(RunView run) {
        return Stream.of(
                        BuiltIn.C3,
                        BuiltIn.COMPLETION,
                        BuiltIn.on(AnswerCurves.shownSplit(List.of(run)), BuiltIn.ACCURACY))
                .flatMap(metric -> run.history(metric).keySet().stream());
    }

    /** The charts of learning, rules and comparisons. */
    public List<Panel> usual() {
        return Stream.of(View.LEARNING, View.RULES, View.COMPARISONS)
                .flatMap(view -> panels(view).stream())
                .toList();
    }

    public Optional<Panel> withId(String id) {
        return Stream.of(View.values())
                .flatMap(view -> panels(view).stream())
                .filter(panel -> panel.id().equals(id))
                .findFirst();
    }

    /**
     * The charts that users mean by some names. A name is a kind of usual chart, or else of any metric, or else a
     * scalar's. {@code logged:NAME} reaches a scalar that is named like one of those, and {@code A+B} overlays.
     *
     * @param flag where the names were given
     */
    public List<Panel> named(String flag, List<String> names) {
        Map<String, List<Panel>> byName =
                usual().stream().collect(groupingBy(Panel::kind, LinkedHashMap::new, toList()));
        panels(View.METRICS).stream().collect(groupingBy(Panel::kind)).forEach(byName::putIfAbsent);
        List<Panel> scalars = byName.getOrDefault(ScalarCurve.LOGGED, List.of());
        scalars.forEach(scalar -> byName.putIfAbsent(scalar.subject(), List.of(scalar)));
        List<String> suggested = List.copyOf(byName.keySet());
        scalars.forEach(scalar -> byName.put(scalar.id(), List.of(scalar)));
        Function<String, Optional<List<Panel>>> find =
                name -> Optional.ofNullable(byName.getOrDefault(name, byName.get(name.toLowerCase(Locale.ROOT))));
        Function<String, List<Panel>> get = name -> find.apply(name)
                .orElseThrow(() -> new InvalidInputException(
                        flag + ": these runs have no chart '" + name + "'; " + Suggestions.cure(name, suggested)));
        return names.stream()
                .distinct()
                .flatMap(name -> name.contains("+") && find.apply(name).isEmpty()
                        ? Stream.of(overlay(flag, name, get))
                        : get.apply(name).stream())
                .distinct()
                .toList();
    }

    private Panel overlay(String flag, String names, Function<String, List<Panel>> get) {
        List<Panel> parts = new ArrayList<>();
        for (String name : Splitter.on('+').split(names)) {
            List<Panel> panels = get.apply(name);
            if (panels.size() > 1) {
                throw new InvalidInputException(flag + ": " + name + " stands for " + panels.size()
                        + " charts, and so cannot be overlaid; choose one run, or a name of one chart");
            }
            parts.addAll(panels);
        }
        return new Overlay(selection, parts.stream().distinct().toList()).panel();
    }

    /** The loss comes second, after the headline. */
    private List<Panel> learning() {
        List<Panel> panels = new ArrayList<>(Streams.concat(
                        of(Domain.MATRICES, runs -> new Learning(runs).panels()),
                        of(Domain.CHOICES, runs -> new AnswerCurves(runs).panels()),
                        new AnyMetrics(selection).panels(false),
                        new LoggedScalars(selection).panels())
                .toList());
        panels.add(Math.min(1, panels.size()), new LossCurve(selection).panel());
        return panels;
    }

    /** Charts of the selected runs on some puzzles, if there are any. */
    private Stream<Panel> of(Domain domain, Function<Selection, Stream<Panel>> panels) {
        Selection runs = selection.of(domain);
        return runs.members().isEmpty() ? Stream.empty() : panels.apply(runs);
    }
}
