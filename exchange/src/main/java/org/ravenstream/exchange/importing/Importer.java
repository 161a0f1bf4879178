package org.ravenstream.exchange.importing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.models.family.ForeignWeights;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.view.Curve;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.ScalarCurve;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.ScalarPoints;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;

/** Writes parts, losses and scalars into an imported run. Whatever a crash leaves undone, the same import does later. */
public record Importer(EventLog log, LiveLog live, IOSupplier<CheckpointStore> stores, ImportedRun run) {

    /** The name of the scalar that is a run's loss curve. */
    public static final String LOSS = "loss";

    private static final int MAX_SHARDS = 200_000;

    /** Points of a scalar in one record, which must stay under 1 MiB. */
    private static final int BATCH_SIZE = 10_000;

    /** Folders of attempts have up to nine digits. */
    private static final int ATTEMPTS = 999_999_999;

    /** Says whether the run lacked any of it. */
    public boolean put(Part part, long step, Path file) throws IOException {
        boolean isNew = run.digest(part.name(), step).isEmpty();
        if (isNew) {
            publish(claim(part, step));
        }
        // Another command may have claimed the step a moment earlier.
        if (!run.digest(part.name(), step).equals(Optional.of(part.digest()))) {
            if (isNew && part instanceof Part.Weights) {
                stores.get().deleteAll(folderOf(part, step).location());
            }
            throw new InvalidInputException(file + " differs from what '" + run.name() + "' has at step " + step
                    + "; give another --step or --name, or delete that run");
        }
        if (part instanceof Part.Weights && run.isThinned(step)) {
            throw new InvalidInputException("'" + run.name()
                    + "' was restored without its weights; restore it with them, or give another --name");
        }
        return part instanceof Part.Drawn drawn ? putShards(drawn, step) : isNew || repair((Part.Weights) part, step);
    }

    /** Matrices are claimed before they are written, so that evaluators never mix two files' shards. */
    private RunEvent claim(Part part, long step) throws IOException {
        if (!run.reachedSteps().contains(step) && run.reachedSteps().size() >= StepFiles.MAX_STEPS) {
            throw new InvalidInputException("'" + run.name() + "' has " + StepFiles.MAX_STEPS
                    + " steps, and takes no more; give another --name");
        }
        if (part instanceof Part.Drawn drawn) {
            if (run.jobs().count() + drawn.shards() > MAX_SHARDS) {
                throw new InvalidInputException(
                        "'" + run.name() + "' would have over " + MAX_SHARDS + " shards; import fewer matrices");
            }
            return RunEvents.imported(
                    run.id(), new SampleOrder(drawn.recipe(), 0, List.of(step), drawn.count()), part.digest());
        }
        return RunEvents.imported(store((Part.Weights) part, folderOf(part, step)), part.digest());
    }

    /** Writes the shards that are missing or that an evaluator refused, and says whether there were any. */
    private boolean putShards(Part.Drawn drawn, long step) {
        Recipe recipe = drawn.recipe();
        List<ShardHeader> missing = IntStream.range(0, drawn.shards())
                .mapToObj(shard -> live.state().jobs().get(new JobId(run.id(), recipe.getId(), step, shard)))
                .filter(job -> !job.isDone())
                .map(job -> new ShardHeader(
                        run.id(),
                        run.request().getDataset(),
                        recipe.getId(),
                        recipe.getTask(),
                        recipe.getFreshNoise(),
                        step,
                        job.id().shard(),
                        drawn.shards(),
                        job.attempts() + 1))
                .toList();
        missing.stream().map(drawn.shard()).map(log::send).toList().forEach(log::await);
        sendAll(Lists.transform(
                missing, header -> Topics.JOBS.message(JobId.of(header).done(header.getAttempt()))));
        return !missing.isEmpty();
    }

    /**
     * The digest stands for the attempt, so that two commands which claim a step with different weights never write to
     * one file.
     */
    private CheckpointFolder folderOf(Part part, long step) {
        return new CheckpointFolder(run.id(), 1 + Math.floorMod(part.digest().hashCode(), ATTEMPTS), step);
    }

    /** Writes the files of a claimed step again if they are lost or damaged, and says whether any was. */
    private boolean repair(Part.Weights part, long step) throws IOException {
        Manifest claimed = requireNonNull(run.checkpoints().get(step));
        CheckpointStore store = stores.get();
        if (store.isIntact(claimed.getWeights()) && store.isIntact(claimed.getAveraged())) {
            return false;
        }
        store(part, CheckpointFolder.holding(claimed.getWeights().getLocation()).orElseThrow());
        return true;
    }

    /** The optimiser's state is not taken, so a fork starts a fresh one. */
    private Manifest store(Part.Weights part, CheckpointFolder folder) throws IOException {
        ForeignWeights weights = part.weights();
        CheckpointStore store = stores.get();
        StoredFile raw = store.put(
                folder.locationOf("weights.safetensors"), out -> Safetensors.write(weights.raw(), Map.of(), out));
        StoredFile averaged = weights.averaged().equals(weights.raw())
                ? raw
                : store.put(
                        folder.locationOf("averaged.safetensors"),
                        out -> Safetensors.write(weights.averaged(), Map.of(), out));
        return new Manifest(
                run.id(),
                folder.attempt(),
                folder.step(),
                raw,
                averaged,
                new StoredFile(folder.locationOf("resume.safetensors"), "", 0L));
    }

    /** Adds the points that the run's curve lacks. From the first that differs, these replace the curve's. */
    public void putCurve(List<LossFile.Point> points) {
        putCurve(points, false);
    }

    private void putCurve(List<LossFile.Point> points, boolean endsCurve) {
        if (points.isEmpty()) {
            return;
        }
        Curve curve = live.view(run).curve();
        CurveMatch match = CurveMatch.of(curve.asScalar(), points);
        if ((endsCurve || match.shared() < points.size())
                && (match.standing() < curve.size() || run.lastAttemptOnCurve() == 0)) {
            publish(RunEvents.rewound(run.id(), run.lastAttemptOnCurve() + 1, match.lastStandingStep()));
        }
        sendAll(IntStream.range(match.shared(), points.size())
                .<Message<?>>mapToObj(place -> Topics.PROGRESS.message(progress(points, place)))
                .toList());
    }

    /**
     * Makes a scalar equal to these points from their first step on, writing only what differs. No points change
     * nothing. The scalar {@link #LOSS} is the run's curve, and alone keeps its times.
     */
    public void putScalar(String name, List<LossFile.Point> points) {
        putScalars(Map.of(name, points));
    }

    /** The same for several, waiting for the log once. If one is refused, none is written. */
    public void putScalars(Map<String, List<LossFile.Point>> scalars) {
        putScalars(scalars, true);
    }

    /** Unless they end their curves, points that only repeat the start of one leave its rest, as an old copy should. */
    void putScalars(Map<String, List<LossFile.Point>> scalars, boolean endCurves) {
        scalars.forEach(ScalarLimits::check);
        Map<String, ScalarCurve> curves = live.scalars(run);
        Map<String, Integer> sizes = new HashMap<>(Maps.transformValues(curves, ScalarCurve::size));
        List<Message<?>> batches = new ArrayList<>();
        Maps.filterKeys(scalars, name -> !name.equals(LOSS)).forEach((name, points) -> {
            ScalarCurve curve = curves.getOrDefault(name, ScalarCurve.EMPTY);
            CurveMatch match = CurveMatch.of(curve, points);
            List<LossFile.Point> lacking = points.subList(match.shared(), points.size());
            if (!lacking.isEmpty() || (endCurves && match.standing() < curve.size())) {
                sizes.put(name, match.standing() + lacking.size());
                addBatches(name, match.lastStandingStep(), lacking, batches);
            }
        });
        ScalarLimits.checkSizes(run.name(), sizes);
        putCurve(scalars.getOrDefault(LOSS, List.of()), endCurves);
        sendAll(batches);
    }

    /** With no points, one empty batch cuts the scalar back. */
    private void addBatches(String name, long afterStep, List<LossFile.Point> points, List<Message<?>> batches) {
        for (int start = 0; start == 0 || start < points.size(); start += BATCH_SIZE) {
            List<LossFile.Point> batch = points.subList(start, Math.min(points.size(), start + BATCH_SIZE));
            batches.add(Topics.SCALARS.message(new ScalarPoints(
                    run.id(),
                    name,
                    start == 0 ? afterStep : points.get(start - 1).step(),
                    Lists.transform(batch, LossFile.Point::step),
                    Lists.transform(batch, LossFile.Point::value))));
        }
    }

    /** The rate, and a speed that the file does not show, are given as 0. */
    private Progress progress(List<LossFile.Point> points, int place) {
        LossFile.Point point = points.get(place);
        LossFile.Point before = points.get(Math.max(0, place - 1));
        double seconds = point.seconds() - before.seconds();
        double speed = seconds > 0 ? (double) (point.step() - before.step()) / seconds : 0;
        return new Progress(run.id(), run.lastAttemptOnCurve(), point.step(), point.value(), 0.0, speed);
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
