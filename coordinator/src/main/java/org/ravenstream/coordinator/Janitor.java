package org.ravenstream.coordinator;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.io.function.IORunnable;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does the coordinator's deleting, on a thread of its own so that scheduling never waits for it. */
final class Janitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);
    /** Long enough for evaluators to commit what they had under way when a run was deleted. */
    private static final Duration SETTLING_TIME = Duration.ofSeconds(2);

    private static final Duration RETRY_DELAY = Duration.ofSeconds(5);

    private final EventLog log;
    private final CheckpointStore store;
    private final StopSignal stop;
    private final ExecutorService background = Executors.newSingleThreadExecutor();
    private final Set<String> begun = ConcurrentHashMap.newKeySet();

    Janitor(EventLog log, CheckpointStore store, StopSignal stop) {
        this.log = log;
        this.store = store;
        this.stop = stop;
    }

    /** Starts whatever the state calls for that has not been started. */
    void tidy(LogState state) {
        for (Run run : state.runs().all()) {
            once(Topics.key("sweep", run.id(), run.revision()), () -> {
                Retention retention = Retention.of(run);
                List<Manifest> thinned = run.checkpoints().values().stream()
                        .filter(checkpoint -> !run.storedCheckpoints().containsKey(checkpoint.getStep()))
                        .toList();
                return () -> sweep(run.id(), retention, thinned);
            });
        }
        for (Run run : state.runs().deleted()) {
            if (!run.isPurged()
                    && !state.workers().hasLiveTrainer(run, state.workers().now())) {
                once(Topics.key("purge", run.id()), () -> () -> purge(run.id()));
            }
        }
        state.runs().abandoned().forEach(id -> once(Topics.key("purge", id), () -> () -> purge(id)));
        state.datasets()
                .awaitingPurge()
                .forEach((dataset, removal) -> once(Topics.key("purge", dataset, removal), () -> () -> {
                    Topics.ofDataset(dataset).forEach(log::delete);
                    log.publish(Topics.DATASETS, Datasets.purged(dataset));
                }));
    }

    /** The chore is made on the caller's thread, which alone may read the state. */
    private void once(String name, Supplier<IORunnable> chore) {
        if (begun.add(name)) {
            IORunnable made = chore.get();
            background.execute(() -> {
                try {
                    stop.throwIfRaised();
                    made.run();
                } catch (IOException | RuntimeException e) {
                    LOG.info("could not {}", name, e);
                    stop.await(RETRY_DELAY);
                    begun.remove(name);
                }
            });
        }
    }

    /** A thinned checkpoint's manifest goes before its files, so that nobody follows it to nothing. */
    private void sweep(String run, Retention retention, List<Manifest> thinned) throws IOException {
        List<String> garbage = retention.garbage(store.list(run));
        thinned.stream()
                .filter(checkpoint -> garbage.contains(checkpoint.getWeights().getLocation()))
                .map(Topics.CHECKPOINTS::message)
                .forEach(message -> log.await(log.erase(
                        Topics.CHECKPOINTS, message.partition(log.partitionCount(Topics.CHECKPOINTS)), message.key())));
        for (String location : garbage) {
            store.delete(location);
        }
    }

    private void purge(String run) throws IOException {
        store.deleteAll(run);
        do {
            eraseRecords(run);
            stop.await(SETTLING_TIME);
            stop.throwIfRaised();
        } while (eraseRecords(run));
        log.publish(Topics.RUNS, RunEvents.purged(run));
    }

    /** Writes a tombstone for each of a run's keys that still has a value, and says whether there were any. */
    private boolean eraseRecords(String run) {
        record Key(Topic<?> topic, int partition, String text) {}
        Set<Key> live = new LinkedHashSet<>();
        try (LogReader reader = log.viewer()) {
            for (Topic<?> topic : Topics.RUN_SCOPED) {
                reader.onRecord(topic, record -> {
                    Key key = new Key(topic, record.place().partition().number(), String.valueOf(record.key()));
                    if (record.value() == null) {
                        live.remove(key);
                    } else if (key.text().startsWith(Topics.key(run, ""))) {
                        live.add(key);
                    }
                });
            }
            reader.catchUp();
        }
        live.stream()
                .map(key -> log.erase(key.topic(), key.partition(), key.text()))
                .toList()
                .forEach(log::await);
        return !live.isEmpty();
    }

    @Override
    public void close() {
        background.shutdown();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(background, Duration.ofSeconds(10))) {
            LOG.info("left some deleting to the next coordinator");
        }
    }
}
