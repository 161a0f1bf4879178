package org.ravenstream.trainer;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.StoredFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Saves training states in the background, in order, and announces each only once its files are durable. At most one
 * is in flight, which bounds the memory. Closing waits for it.
 */
final class StateWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StateWriter.class);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

    private static final Duration LOOK_INTERVAL = Duration.ofMillis(200);

    private final StopSignal stop;
    private final BooleanSupplier mustLetGo;
    private final EventLog log;
    private final CheckpointStore store;
    private final Run run;
    private final int attempt;
    private final ExecutorService background = Executors.newSingleThreadExecutor();
    private Future<?> inFlight = CompletableFuture.completedFuture(null);

    private volatile boolean isStuck;
    private volatile boolean hasGivenUp;

    /** While the store cannot be written, it asks {@code mustLetGo} on the trainer's thread. */
    StateWriter(EventLog log, CheckpointStore store, Run run, int attempt, StopSignal stop, BooleanSupplier mustLetGo) {
        this.mustLetGo = mustLetGo;
        this.stop = stop;
        this.log = log;
        this.store = store;
        this.run = run;
        this.attempt = attempt;
    }

    void write(Snapshot snapshot, Function<Manifest, RunEvent> announcement) {
        if (flush()) {
            inFlight = background.submit(() ->
                    savePatiently(snapshot).map(manifest -> log.publish(Topics.RUNS, announcement.apply(manifest))));
        }
    }

    /** Once a state is given up, no later one is saved, so that the next attempt skips no checkpoint. */
    boolean hasGivenUp() {
        return hasGivenUp;
    }

    /** A full or missing store holds training up at its next checkpoint, and costs it nothing. */
    private Optional<Manifest> savePatiently(Snapshot snapshot) {
        while (!hasGivenUp) {
            try {
                Manifest manifest = save(snapshot);
                isStuck = false;
                return Optional.of(manifest);
            } catch (IOException | UnavailableException e) {
                if (!isStuck) {
                    LOG.warn(
                            "cannot save step {} of {}: {}. Training continues once the store can be written",
                            snapshot.step(),
                            run.name(),
                            Reasons.of(e));
                }
                isStuck = true;
                stop.await(RETRY_DELAY);
                stop.throwIfRaised();
            }
        }
        return Optional.empty();
    }

    private Manifest save(Snapshot snapshot) throws IOException {
        long step = snapshot.step();
        return new Manifest(
                run.id(),
                attempt,
                step,
                save(step, "weights", snapshot.weights()),
                save(step, "averaged", snapshot.averaged()),
                save(step, "resume", snapshot.optimiserState()));
    }

    /** The metadata names no run or attempt, so equal states are equal files. */
    private StoredFile save(long step, String name, Map<String, Array> arrays) throws IOException {
        Map<String, String> metadata = new HashMap<>(run.request().getSettings());
        metadata.putAll(Map.of("format", "pt", "model", run.request().getModel(), "step", String.valueOf(step)));
        String location = new CheckpointFolder(run.id(), attempt, step).locationOf(name + ".safetensors");
        return store.put(location, out -> Safetensors.write(arrays, metadata, out));
    }

    /** Waits for the state in flight, and says whether every state so far is saved. */
    boolean flush() {
        Future<?> pending = inFlight;
        inFlight = CompletableFuture.completedFuture(null);
        while (true) {
            try {
                Uninterruptibles.getUninterruptibly(pending, LOOK_INTERVAL);
                return !hasGivenUp;
            } catch (TimeoutException stillWriting) {
                if (isStuck && mustLetGo.getAsBoolean()) {
                    hasGivenUp = true;
                }
            } catch (ExecutionException e) {
                Throwable cause = requireNonNull(e.getCause());
                Throwables.throwIfUnchecked(cause);
                throw new IllegalStateException(cause);
            }
        }
    }

    @Override
    public void close() {
        background.shutdown();
        flush();
    }
}
