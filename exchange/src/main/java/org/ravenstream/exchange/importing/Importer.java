package org.ravenstream.exchange.importing;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.state.Job;
import org.ravenstream.eventlog.state.JobId;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.RunEvents;
import org.ravenstream.eventlog.store.CheckpointFolder;
import org.ravenstream.eventlog.store.CheckpointStore;
import org.ravenstream.eventlog.view.Curve;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.models.family.ForeignWeights;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.JobEvent;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;

/** Writes parts and losses into an imported run. Data goes first and the event that names it last, so a crash harms nothing. */
public record Importer(EventLog log, LiveLog live, IOSupplier<CheckpointStore> stores, Run run) {
    private static final String WORKER = "import";
    private static final int MAX_SHARDS = 200_000;

    /** An imported run has no attempt, so the coordinator never takes this one's files for a superseded attempt's. */
    private static final int ATTEMPT = 1;

    /** Says whether the run lacked it. */
    public boolean put(Part part, long step, Path file) throws IOException {
        Optional<String> known = run.imports().digest(part.name(), step);
        if (known.isPresent() && !known.get().equals(part.digest())) {
            throw new InvalidInputException(file + " differs from what '" + run.name() + "' has at step " + step
                    + "; give another --step or --name, or delete that run");
        }
        if (known.isEmpty()
                && !run.reachedSteps().contains(step)
                && run.reachedSteps().size() >= StepFiles.MAX_STEPS) {
            throw new InvalidInputException("'" + run.name() + "' has " + StepFiles.MAX_STEPS
                    + " steps, and takes no more; give another --name");
        }
        if (part instanceof Part.Drawn drawn) {
            if (known.isEmpty() && run.jobs().count() + drawn.shards() > MAX_SHARDS) {
                throw new InvalidInputException(
                        "'" + run.name() + "' would have over " + MAX_SHARDS + " shards; import fewer matrices");
            }
            putShards(drawn, step);
            if (known.isEmpty()) {
                publish(RunEvents.imported(
                        run.id(), new SampleOrder(drawn.recipe(), 0, List.of(step), drawn.count()), part.digest()));
            }
        } else if (known.isEmpty() && part instanceof Part.Weights weights) {
            publish(RunEvents.imported(store(weights.weights(), step), part.digest()));
        }
        return known.isEmpty();
    }

    /** A shard that an evaluator refused is written again. */
    private void putShards(Part.Drawn drawn, long step) {
        Recipe recipe = drawn.recipe();
        List<Future<RecordMetadata>> shards = new ArrayList<>();
        List<JobEvent> jobs = new ArrayList<>();
        for (int shard = 0; shard < drawn.shards(); shard++) {
            Job job = live.state().jobs().get(new JobId(run.id(), recipe.getId(), step, shard));
            if (!job.isDone() || run.imports().digest(drawn.name(), step).isEmpty()) {
                int attempt = job.attempts() + 1;
                shards.add(log.send(drawn.shard()
                        .apply(new ShardHeader(
                                run.id(),
                                run.request().getDataset(),
                                recipe.getId(),
                                recipe.getTask(),
                                recipe.getFreshNoise(),
                                step,
                                shard,
                                drawn.shards(),
                                attempt))));
                jobs.add(job.id().assigned(attempt, WORKER, 0, run.round(), 0));
                jobs.add(job.id().done(attempt));
            }
        }
        shards.forEach(log::await);
        sendAll(Lists.transform(jobs, Topics.JOBS::message));
    }

    /** The optimiser's state is not taken, so a fork starts a fresh one. */
    private Manifest store(ForeignWeights weights, long step) throws IOException {
        CheckpointStore store = stores.get();
        CheckpointFolder folder = new CheckpointFolder(run.id(), ATTEMPT, step);
        StoredFile raw = store.put(
                folder.locationOf("weights.safetensors"), out -> Safetensors.write(weights.raw(), Map.of(), out));
        StoredFile averaged = weights.averaged().equals(weights.raw())
                ? raw
                : store.put(
                        folder.locationOf("averaged.safetensors"),
                        out -> Safetensors.write(weights.averaged(), Map.of(), out));
        return new Manifest(
                run.id(),
                ATTEMPT,
                step,
                raw,
                averaged,
                new StoredFile(folder.locationOf("resume.safetensors"), "", 0L));
    }

    /** Makes the run's curve this one, by adding to what they share. Returns how many points that took. */
    public int putCurve(List<LossFile.Point> points) {
        Curve curve = live.view(run).curve();
        int shared = 0;
        while (shared < Math.min(curve.size(), points.size())
                && curve.steps().get(shared) == points.get(shared).step()
                && Double.compare(curve.losses().get(shared), points.get(shared).loss()) == 0) {
            shared++;
        }
        if (shared < points.size() && (shared < curve.size() || run.lastAttemptOnCurve() == 0)) {
            long from = shared == 0 ? -1 : points.get(shared - 1).step();
            publish(RunEvents.rewound(run.id(), run.lastAttemptOnCurve() + 1, from));
        }
        sendAll(IntStream.range(shared, points.size())
                .<Message<?>>mapToObj(place -> Topics.PROGRESS.message(progress(points, place)))
                .toList());
        return points.size() - shared;
    }

    /** The rate, and a speed that the file does not show, are given as 0. */
    private Progress progress(List<LossFile.Point> points, int place) {
        LossFile.Point point = points.get(place);
        LossFile.Point before = points.get(Math.max(0, place - 1));
        double seconds = point.seconds() - before.seconds();
        double speed = seconds > 0 ? (double) (point.step() - before.step()) / seconds : 0;
        return new Progress(run.id(), run.lastAttemptOnCurve(), point.step(), point.loss(), 0.0, speed);
    }

    /** They are all one run's in one topic, so the last is read last. */
    private void sendAll(List<? extends Message<?>> messages) {
        messages.stream().map(log::send).toList().stream()
                .map(log::await)
                .reduce((earlier, later) -> later)
                .ifPresent(live::readThrough);
    }

    private void publish(RunEvent event) {
        live.readThrough(log.publish(Topics.RUNS, event));
    }
}
