package org.ravenstream.cli.view;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.state.LogState;
import org.ravenstream.eventlog.state.Results;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.models.settings.Suggestions;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;

/** A read-only fold of the whole log, for showing to a user. It belongs to one thread. */
public final class LiveLog implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(250);

    private final LogReader reader;
    private final LogState state;
    private final Results results;
    private final List<Metrics> arrived = new ArrayList<>();
    private final Map<String, RunStatus> finished = new HashMap<>();

    public LiveLog(EventLog log) {
        reader = log.viewer();
        state = LogState.following(reader);
        results = Results.following(reader);
        reader.catchUp();
        reader.on(Topics.METRICS, arrived::add);
    }

    /** Reads on briefly, and hands over the metrics that have come since the last call. */
    public void poll(BiConsumer<Run, Metrics> listener) {
        try {
            reader.poll(POLL);
        } catch (UnavailableException registryIsDown) {
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        arrived.forEach(
                metrics -> state.runs().withId(metrics.getRun()).ifPresent(run -> listener.accept(run, metrics)));
        arrived.clear();
    }

    /** Reads on until a condition on the log's state holds. */
    public void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            poll((run, metrics) -> {});
        }
    }

    public void catchUp() {
        reader.catchUp();
    }

    public void readThrough(RecordMetadata written) {
        reader.readThrough(written);
    }

    public LogState state() {
        return state;
    }

    public Results results() {
        return results;
    }

    public List<Run> runs() {
        return List.copyOf(state.runs().all());
    }

    public Run named(String name) {
        return state.runs().named(name).orElseThrow(() -> {
            List<String> names = runs().stream().map(Run::name).toList();
            String cure = names.isEmpty() ? "start one with raven train" : Suggestions.cure(name, names);
            return new InvalidInputException("there is no run '" + name + "'; " + cure);
        });
    }

    /** Judged by this machine's clock, since the log's own time stands still once every worker is dead. */
    public RunStatus status(Run run) {
        // Judging a trained run walks all its jobs, so a finished one is not judged again.
        RunStatus status = finished.get(run.id());
        if (status == null || run.isDeleted()) {
            status = RunStatus.of(run, state, results, Instant.now());
            if (status.state() == RunStatus.State.FINISHED) {
                finished.put(run.id(), status);
            }
        }
        return status;
    }

    @Override
    public void close() {
        reader.close();
    }
}
