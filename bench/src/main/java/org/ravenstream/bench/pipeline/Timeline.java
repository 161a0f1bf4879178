package org.ravenstream.bench.pipeline;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.SplitSeal;

/** When things reached the log, by the broker's clock. */
final class Timeline implements AutoCloseable {
    /** Of the log's one dataset. */
    static final String REQUEST = "request";

    private final LogReader reader;
    private final Runs runs = new Runs();
    private final Map<String, Instant> times = new HashMap<>();

    Timeline(EventLog log) {
        reader = log.viewer();
        reader.on(Topics.RUNS, runs::apply);
        reader.onTimed(Topics.RUNS, (event, time) -> {
            if (event.getManifest() != null) {
                times.putIfAbsent(checkpoint(event.getRun(), event.getManifest().getStep()), time);
            }
        });
        reader.onTimed(Topics.DATASETS, (event, time) -> {
            SplitSeal seal = event.getSeal();
            times.putIfAbsent(seal == null ? REQUEST : Topics.key("seal", seal.getSplit()), time);
        });
        reader.onTimed(Topics.METRICS, (metrics, time) -> {
            if (metrics.getIsFinal() && metrics.getMean() == null) {
                times.putIfAbsent(figures(metrics.getRun(), metrics.getStep(), metrics.getEvaluator()), time);
            }
        });
    }

    static String seal(Split split) {
        return Topics.key("seal", split.label());
    }

    static String checkpoint(String run, long step) {
        return Topics.key("checkpoint", run, step);
    }

    static String figures(String run, long step, String evaluator) {
        return Topics.key("figures", run, step, evaluator);
    }

    Run run(String name) {
        reader.catchUp();
        return runs.named(name).orElseThrow();
    }

    /** Waits for some events, and returns the time of the last. */
    Instant await(List<String> events) throws IOException {
        long deadline = System.nanoTime() + Child.PATIENCE.toNanos();
        while (!times.keySet().containsAll(events)) {
            if (System.nanoTime() > deadline) {
                throw new IOException("the pipeline never wrote " + events);
            }
            reader.poll(Duration.ofSeconds(1));
        }
        return Collections.max(Maps.filterKeys(times, events::contains).values());
    }

    static double secondsBetween(Instant start, Instant end) {
        return Duration.between(start, end).toMillis() / 1000.0;
    }

    @Override
    public void close() {
        reader.close();
    }
}
