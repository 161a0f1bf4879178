package org.ravenstream.exchange.archive;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.datasets.Datasets;
import org.ravenstream.eventlog.state.JobId;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.RunEvents;
import org.ravenstream.eventlog.store.CheckpointStore;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.exchange.importing.SuppliedSplit;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Probes;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;

/** Puts an archive's run into a log. Its request goes last, so the run appears whole or not at all. */
public record Restorer(EventLog log, LiveLog live, CheckpointStore store) {
    private static final int MAX_UNACKNOWLEDGED = 1000;

    /**
     * Restores a run under a name.
     *
     * @param isRecomputed the figures to leave out, since evaluators here will publish them again
     */
    public Run restore(Archive archive, String name, Predicate<Metrics> isRecomputed) throws IOException {
        String id = archive.run().id();
        if (live.state().runs().named(name).isPresent()) {
            throw nameIsTaken(name);
        }
        copyFiles(archive);
        if (archive.dataset().supplied().isPresent()) {
            SuppliedSplit.put(log, live, archive.dataset(), archive.supplied());
        }
        log.publish(Topics.DATASETS, Datasets.request(archive.dataset()));

        Deque<Future<RecordMetadata>> writes = new ArrayDeque<>();
        Consumer<Message<?>> send = message -> {
            writes.add(log.send(message));
            if (writes.size() > MAX_UNACKNOWLEDGED) {
                log.await(writes.remove());
            }
        };
        sendResults(archive, isRecomputed, send);
        send.accept(Topics.RUNS.message(RunEvents.restoring(id)));
        archive.history().stream().skip(1).map(Topics.RUNS::message).forEach(send);
        writes.forEach(log::await);

        RunRequest request = RunRequest.newBuilder(archive.history().get(0).getRequest())
                .setName(name)
                .build();
        log.publish(Topics.RUNS, RunEvents.requested(id, request));
        live.catchUp();
        Optional<Run> run = live.state().runs().withId(id);
        if (run.isEmpty()) {
            discardFiles(archive);
            throw nameIsTaken(name);
        }
        return run.get();
    }

    private void copyFiles(Archive archive) throws IOException {
        try {
            for (StoredFile file : archive.files()) {
                archive.copy(file, store);
            }
        } catch (IOException | RuntimeException e) {
            discardFiles(archive);
            throw e;
        }
    }

    private void discardFiles(Archive archive) throws IOException {
        for (StoredFile file : archive.files()) {
            store.delete(file.getLocation());
        }
    }

    private static void sendResults(Archive archive, Predicate<Metrics> isRecomputed, Consumer<Message<?>> send)
            throws IOException {
        archive.results(Topics.PROGRESS, point -> send.accept(Topics.PROGRESS.message(point)));
        archive.results(Topics.METRICS, metrics -> {
            if (!isRecomputed.test(metrics)) {
                send.accept(Topics.METRICS.message(metrics));
            }
        });
        sendShards(archive, Topics.SAMPLES, Samples::getHeader, send);
        sendShards(archive, Topics.COMPLETIONS, Completions::getHeader, send);
        sendShards(archive, Topics.PROBES, Probes::getHeader, send);
    }

    private static <V extends SpecificRecord> void sendShards(
            Archive archive, Topic<V> topic, Function<V, ShardHeader> headerOf, Consumer<Message<?>> send)
            throws IOException {
        archive.results(topic, shard -> {
            ShardHeader header = headerOf.apply(shard);
            send.accept(topic.message(shard));
            send.accept(Topics.JOBS.message(JobId.of(header).done(header.getAttempt())));
        });
    }

    private static InvalidInputException nameIsTaken(String name) {
        return new InvalidInputException("there is already a run '" + name + "'; give another --name");
    }
}
