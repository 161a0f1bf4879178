package org.ravenstream.cli.view;

import com.google.common.util.concurrent.RateLimiter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Topics;

/** Shows runs' figures as they come, or as they came. */
public record Watcher(Reporter reporter, FigureStream figures, ShardFinder finder) {
    /**
     * Follows runs until the output is closed, and says whether all is well.
     *
     * @param exit whether to stop once none is being worked on
     */
    public boolean follow(LiveLog live, Supplier<List<Run>> watched, boolean exit) {
        watched.get().stream().map(live::view).forEach(run -> newest(run).forEach(card -> figures.show(run, card)));
        while (!reporter.terminal().isOutputClosed()) {
            live.poll((run, card) -> {
                if (watched.get().contains(run)) {
                    figures.show(live.view(run), card);
                }
            });
            List<RunView> runs = watched.get().stream().map(live::view).toList();
            runs.forEach(run -> figures.showFindings(run, Long.MAX_VALUE));
            reporter.progress(runs, finder);
            if (exit && runs.stream().noneMatch(run -> run.status().state().isActive())) {
                reporter.keep();
                return runs.stream().allMatch(run -> run.status().state() == RunStatus.State.FINISHED);
            }
        }
        return true;
    }

    /** Shows a run's checkpoints in order, so many a second. */
    public void playBack(RunView run, double pace) {
        Map<Long, List<Scorecard>> byStep = run.cards().all().stream()
                .filter(card -> card.header().getMean() == null)
                .collect(Collectors.groupingBy(Scorecard::step, TreeMap::new, Collectors.toList()));
        RateLimiter clock = RateLimiter.create(pace);
        for (Map.Entry<Long, List<Scorecard>> checkpoint : byStep.entrySet()) {
            if (reporter.terminal().isOutputClosed()) {
                return;
            }
            clock.acquire();
            checkpoint.getValue().forEach(card -> figures.show(run, card));
            figures.showFindings(run, checkpoint.getKey());
            if (reporter.isLive()) {
                reporter.frame(run, checkpoint.getKey(), finder);
            }
        }
        reporter.keep();
    }

    /** The last record of each recipe and evaluator, and the means. */
    private static Collection<Scorecard> newest(RunView run) {
        Map<String, Scorecard> newest = new LinkedHashMap<>();
        run.cards()
                .all()
                .forEach(card -> newest.put(
                        Topics.key(
                                card.header().getRecipe(),
                                card.header().getEvaluator(),
                                card.header().getMean() != null),
                        card));
        return newest.values();
    }
}
