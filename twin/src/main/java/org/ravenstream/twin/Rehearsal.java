package org.ravenstream.twin;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.util.concurrent.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.SplitWriter;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;

/** Runs one service on a log in memory, while a test plays the user and the coordinator. It wants every run. */
public final class Rehearsal implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final EventLog log = new MemoryLog();
    private final LiveLog live = new LiveLog(log);
    private final Presence user = new Presence(log, Role.COMMAND, List.of(Workers.ALL_RUNS), List.of());
    private final StopSignal stop = new StopSignal();
    private Future<?> service = CompletableFuture.completedFuture(null);

    public EventLog log() {
        return log;
    }

    public LiveLog live() {
        return live;
    }

    /** Returns the id of the service's worker, once that is alive. */
    public String start(Service started, Role role) {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            started.run(stop);
            return true;
        });
        service = task;
        new Thread(task, role.label()).start();
        Supplier<List<String>> workers = () -> live.state().workers().alive(role, Instant.now());
        await("a " + role.label(), () -> !workers.get().isEmpty());
        return workers.get().get(0);
    }

    /** Requests a run, whose id is its name. */
    public TrainedRun request(
            String name,
            String model,
            Map<String, String> settings,
            MatrixSpec data,
            List<Long> steps,
            List<SampleOrder> orders) {
        log.publish(Topics.DATASETS, DatasetRequests.of(data));
        publish(RunEvents.requested(
                name,
                new RunRequest(
                        name,
                        model,
                        DatasetRequests.idOf(data),
                        settings,
                        steps,
                        false,
                        orders,
                        0L,
                        1,
                        null,
                        false,
                        List.of())));
        return (TrainedRun) live.named(name);
    }

    /** Writes a split, as a producer would. */
    public void seal(MatrixSpec data, Split split) {
        SplitWriter writer = new SplitWriter(log, DatasetRequests.idOf(data), split);
        IntStream.range(0, data.size(split))
                .forEach(i -> writer.add(
                        data.matrixAt(split, i), data.ruleAt(split, i).id()));
        live.readThrough(writer.seal());
    }

    public void publish(RunEvent event) {
        live.readThrough(log.publish(Topics.RUNS, event));
    }

    /** Every event of a topic so far. */
    public <V extends SpecificRecord> List<V> read(Topic<V> topic) {
        List<V> events = new ArrayList<>();
        log.read(topic, events::add);
        return events;
    }

    /** Reads on until a condition holds. It throws if the service fails, or if that takes too long. */
    public void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        live.await(() -> {
            if (service.isDone()) {
                Futures.getUnchecked(service);
            }
            checkState(System.nanoTime() < deadline, "waited in vain for %s", what);
            return condition.getAsBoolean();
        });
    }

    /** Stops the service as SIGTERM does, and reads its last events. */
    public void stop() {
        stop.raise();
        Futures.getUnchecked(service);
        live.catchUp();
    }

    @Override
    public void close() {
        stop();
        user.close();
        live.close();
    }
}
