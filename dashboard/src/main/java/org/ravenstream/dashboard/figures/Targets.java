package org.ravenstream.dashboard.figures;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.chart.Target;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Recipe;

/** Where a click on a figure leads: to what it counts or, if it counts nothing, to what it looked at. */
final class Targets {
    private static final String VERDICT = "verdict";
    private static final String COPY = "copy";

    private Targets() {}

    /** Null for a probe, which has nothing to show one by one. */
    static @Nullable Target of(RunView run, Reading reading) {
        String task = run.plan().recipe(reading.recipe()).map(Recipe::getTask).orElse("");
        if (task.equals(Task.ANSWER.label())) {
            return toAnswers(run, reading, Map.of());
        }
        return task.equals(Task.GENERATE.label()) || task.equals(Task.COMPLETE.label())
                ? new Target("samples", run.name(), reading.recipe(), sampleFilters(reading))
                : null;
    }

    /** The answers that one bin of a figure of code usage counts. */
    static Target ofCode(RunView run, Reading usage, int code) {
        return toAnswers(run, usage, Map.of("code", String.valueOf(code)));
    }

    private static Target toAnswers(RunView run, Reading reading, Map<String, String> more) {
        Map<String, String> filters = new TreeMap<>(more);
        filters.putAll(Maps.filterKeys(
                reading.figure().getLabels(), Set.of(BuiltIn.RULE, BuiltIn.GROUP, BuiltIn.POSITION)::contains));
        return new Target("answers", run.name(), reading.recipe(), filters);
    }

    private static Map<String, String> sampleFilters(Reading reading) {
        Map<String, String> labels = reading.figure().getLabels();
        Map<String, String> filters = new TreeMap<>();
        Stream.of(BuiltIn.RULE, BuiltIn.FAMILY, BuiltIn.RULES)
                .flatMap(key -> Optional.ofNullable(labels.get(key)).stream())
                .findFirst()
                .ifPresent(rules -> filters.put(BuiltIn.RULE, rules));
        if (reading.value() > 0) {
            String name = reading.figure().getName();
            String level = labels.getOrDefault("level", "").replace("arrangement-free-", "");
            if (name.equals(BuiltIn.C2.name()) || name.equals(BuiltIn.C3.name())) {
                filters.put(VERDICT, name);
            } else if (name.equals(BuiltIn.C3_NOVEL.name())) {
                filters.putAll(Map.of(VERDICT, BuiltIn.C3.name(), COPY, "none"));
            } else if (Set.of("matrix", "row").contains(level) && labels.containsValue(Split.TRAIN.label())) {
                filters.put(COPY, level);
            }
        }
        return filters;
    }
}
