package org.ravenstream.runs.view;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.events.RunOrigin;

/**
 * A run as {@code raven runs --json} and the dashboard give it.
 *
 * @param backlog how many shards wait to be drawn
 * @param figures the newest final headline figures
 */
public record RunListing(
        String name,
        String id,
        String model,
        String dataset,
        String domain,
        String state,
        String detail,
        long step,
        long steps,
        List<Long> checkpoints,
        List<Long> thinned,
        long resumedFromStep,
        List<Attempt> attempts,
        @Nullable Double secondsLeft,
        int backlog,
        long parameters,
        @Nullable Origin origin,
        boolean imported,
        String note,
        Map<String, Double> figures,
        Map<String, String> settings,
        List<Object> recipes,
        long revision) {

    /** What one trainer's turn at the run computed with. */
    public record Attempt(long fromStep, String ravenstream, String libtorch, String device) {}

    /** The checkpoint that a fork started from. */
    public record Origin(String run, long step, boolean freshOptimiser) {
        @Override
        public String toString() {
            return run + " at step " + step;
        }
    }

    public static RunListing of(RunView run) {
        RunStatus status = run.status();
        RunOrigin origin = run.request().getOrigin();
        return new RunListing(
                run.name(),
                run.id(),
                run.model(),
                run.request().getDataset(),
                run.domain().label(),
                status.state().label(),
                status.detail(),
                status.step(),
                run.steps(),
                run.checkpoints(),
                run.thinned(),
                run.resumedFromStep(),
                run.starts().stream()
                        .map(start -> new Attempt(
                                start.getFromStep(), start.getVersion(), start.getEngine(), start.getDevice()))
                        .toList(),
                status.secondsLeft().orElse(null),
                status.backlog(),
                run.request().getParameters(),
                origin == null
                        ? null
                        : new Origin(
                                run.parent().orElse(origin.getName() + " (deleted)"),
                                origin.getStep(),
                                origin.getResumeState() == null),
                run.request().getImported(),
                run.note(),
                figures(run),
                new TreeMap<>(run.settings()),
                run.plan().recipes().stream().map(EventJson::of).toList(),
                run.revision());
    }

    private static Map<String, Double> figures(RunView run) {
        Map<String, Double> figures = new LinkedHashMap<>();
        if (run.curve().size() > 0) {
            figures.put("loss", run.curve().losses().get(run.curve().size() - 1));
        }
        for (Metric metric : List.of(BuiltIn.VALID, BuiltIn.C3, BuiltIn.C3_NOVEL, BuiltIn.COMPLETION)) {
            run.newest(metric).ifPresent(reading -> figures.put(metric.name(), reading.value()));
        }
        for (Split split : List.of(Split.VALIDATION, Split.TEST)) {
            run.newest(BuiltIn.on(split, BuiltIn.ACCURACY))
                    .ifPresent(reading -> figures.put(split.label() + "Accuracy", reading.value()));
        }
        return figures;
    }
}
