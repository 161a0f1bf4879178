package org.ravenstream.exchange.archive;

import java.io.IOException;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Outbox;
import org.ravenstream.exchange.importing.SuppliedSplit;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;

/** Puts an archive's run into a log. Its request goes last, so the run appears whole or not at all. */
public record Restorer(EventLog log, LiveLog live, CheckpointStore store) {

    /**
     * Restores a run under a name.
     *
     * @param isRecomputed the figures to leave out, since evaluators here will publish them again
     */
    public Run restore(Archive archive, String name, Predicate<Metrics> isRecomputed) throws IOException {
        if (live.state().runs().named(name).isPresent()) {
            throw nameIsTaken(name);
        }
        try (Reservation reservation =
                new Reservation(log, live, store, archive.run().id())) {
            for (StoredFile file : archive.files()) {
                archive.copy(file, store);
            }
            putEvents(archive, isRecomputed);
            Run run = reservation
                    .request(RunRequest.newBuilder(archive.history().get(0).getRequest())
                            .setName(name)
                            .build())
                    .orElseThrow(() -> nameIsTaken(name));
            live.catchUp();
            return run;
        }
    }

    private void putEvents(Archive archive, Predicate<Metrics> isRecomputed) throws IOException {
        archive.matrices()
                .filter(dataset -> dataset.supplied().isPresent())
                .ifPresent(dataset -> SuppliedSplit.put(log, live, dataset, archive.supplied()));
        // Asking again would rename puzzles that are imported here.
        if (!live.state()
                .datasets()
                .requests()
                .containsKey(archive.datasetRequest().getDataset())) {
            log.publish(Topics.DATASETS, archive.datasetRequest());
        }

        Outbox outbox = new Outbox(log);
        sendResults(archive, isRecomputed, outbox);
        outbox.send(Topics.RUNS.message(RunEvents.restoring(archive.run().id())));
        archive.history().stream().skip(1).map(Topics.RUNS::message).forEach(outbox::send);
        outbox.flush();
    }

    private static void sendResults(Archive archive, Predicate<Metrics> isRecomputed, Outbox outbox)
            throws IOException {
        archive.results(Topics.PROGRESS, point -> outbox.send(Topics.PROGRESS.message(point)));
        archive.results(Topics.SCALARS, batch -> outbox.send(Topics.SCALARS.message(batch)));
        archive.results(Topics.METRICS, metrics -> {
            if (!isRecomputed.test(metrics)) {
                outbox.send(Topics.METRICS.message(metrics));
            }
        });
        for (Task task : Task.about(archive.domain())) {
            Topic<SpecificRecord> topic = Topics.resultsOf(task);
            archive.results(topic, shard -> {
                ShardHeader header = Topics.headerOf(shard);
                outbox.send(topic.message(shard));
                outbox.send(Topics.JOBS.message(JobId.of(header).done(header.getAttempt())));
            });
        }
    }

    private static InvalidInputException nameIsTaken(String name) {
        return new InvalidInputException("there is already a run '" + name + "'; give another --name");
    }
}
