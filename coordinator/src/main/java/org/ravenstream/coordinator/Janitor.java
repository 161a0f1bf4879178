package org.ravenstream.coordinator;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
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

    /** Runs that have lost their files, and still have their records. */
    private final Set<String> emptied = ConcurrentHashMap.newKeySet();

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
                empty(run.id());
            }
        }
        state.runs().abandoned().forEach(this::empty);
        emptied.forEach(run -> once(Topics.key("purge", run), () -> this::purgeEmptied));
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
                } catch (CancellationException stopping) {
                    LOG.debug("left {} to the next coordinator", name);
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

    private void empty(String run) {
        once(Topics.key("empty", run), () -> () -> {
            store.deleteAll(run);
            emptied.add(run);
        });
    }

    /** Erasing reads the whole log and waits for evaluators, so the runs of a deleted sweep go together. */
    private void purgeEmptied() {
        Set<String> runs = Set.copyOf(emptied);
        if (runs.isEmpty()) {
            return;
        }
        do {
            eraseRecords(runs);
            stop.await(SETTLING_TIME);
            stop.throwIfRaised();
        } while (eraseRecords(runs));
        runs.forEach(run -> log.publish(Topics.RUNS, RunEvents.purged(run)));
        emptied.removeAll(runs);
    }

    /** Writes a tombstone for each of the runs' keys that still has a value, and says whether there were any. */
    private boolean eraseRecords(Set<String> runs) {
        List<String> prefixes = runs.stream().map(run -> Topics.key(run, "")).toList();
        record Key(Topic<?> topic, int partition, String text) {}
        Set<Key> live = new LinkedHashSet<>();
        try (LogReader reader = log.viewer()) {
            for (Topic<?> topic : Topics.RUN_SCOPED) {
                reader.onRecord(topic, record -> {
                    Key key = new Key(topic, record.place().partition().number(), String.valueOf(record.key()));
                    if (record.value() == null) {
                        live.remove(key);
                    } else if (prefixes.stream().anyMatch(key.text()::startsWith)) {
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
