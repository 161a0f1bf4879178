package org.ravenstream.trainer;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.training.ChoiceSet;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.models.training.Snapshot;
import org.ravenstream.models.training.TrainingSet;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;
import org.ravenstream.runs.datasets.DatasetReader;
import org.ravenstream.runs.datasets.PuzzleRenderer;
import org.ravenstream.runs.datasets.PuzzleSplit;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.RunOrigin;

/** One trainer's turn at a run, from the last saved state until the end, a pause, or a newer attempt. */
final class Attempt {
    private final EventLog log;
    private final CheckpointStore store;
    private final TrainedRun run;
    private final int number;
    private final Settings settings;
    private final Model model;
    private final Device device;
    private final Path scratch;
    private final StopSignal stop;

    Attempt(EventLog log, CheckpointStore store, TrainedRun run, Device device, Path scratch, StopSignal stop) {
        this.scratch = scratch;
        this.device = device;
        this.stop = stop;
        this.log = log;
        this.store = store;
        this.run = run;
        number = run.attempt();
        settings = new Settings(run.request().getSettings());
        model = Models.create(run.request().getModel(), settings);
    }

    /**
     * Trains, and says whether the run reached its end.
     *
     * @param shouldPause asked between steps; it also brings the run's state up to date
     */
    boolean train(BooleanSupplier shouldPause) throws IOException {
        Optional<Manifest> saved = run.latest();
        Snapshot start = saved.isPresent() ? load(saved.get()) : first();
        long optimiserStart = Optional.ofNullable(run.request().getOrigin())
                .map(RunOrigin::getOptimiserStart)
                .orElse(0L);
        String version = Objects.requireNonNullElse(Attempt.class.getPackage().getImplementationVersion(), "unknown");
        log.publish(
                Topics.RUNS,
                RunEvents.started(
                        run.id(), number, new AttemptStart(version, Libtorch.version(), device.name(), start.step())));

        try (StateWriter writer =
                new StateWriter(log, store, run, number, stop, () -> shouldPause.getAsBoolean() || isOver())) {
            if (saved.isEmpty()) {
                writer.write(start, RunEvents::checkpoint);
            }
            try (Closer files = Closer.create();
                    Learner learner = new Learner(model, settings, trainingSet(files), start, optimiserStart, device);
                    ProgressReporter progress = new ProgressReporter(log, run.id(), number)) {
                return advance(learner, progress, writer, shouldPause) && writer.flush();
            }
        }
    }

    private TrainingSet trainingSet(Closer files) throws IOException {
        return model.objective() instanceof ChoiceObjective objective ? puzzles(objective.side(), files) : matrices();
    }

    private ChoiceSet puzzles(int side, Closer files) throws IOException {
        PuzzleSplit split =
                files.register(PuzzleSplit.open(log, run.request().getDataset(), Split.TRAIN, scratch, stop));
        PuzzleRenderer renderer = new PuzzleRenderer(side);
        return new ChoiceSet(split.size(), index -> {
            DatasetPuzzle puzzle = split.get(index);
            return new ChoicePuzzle(renderer.picturesOf(puzzle), puzzle.getTarget());
        });
    }

    private MatrixSet matrices() {
        Dataset dataset = DatasetReader.open(log, run.request().getDataset(), stop);
        List<Matrix> matrices = dataset.read(Split.TRAIN);
        return settings.get(TrainingSettings.CONDITIONAL)
                ? new MatrixSet(
                        matrices,
                        index -> dataset.spec().ruleAt(Split.TRAIN, index).id())
                : MatrixSet.unlabelled(matrices);
    }

    private boolean advance(
            Learner learner, ProgressReporter progress, StateWriter writer, BooleanSupplier shouldPause) {
        Set<Long> checkpointSteps = Set.copyOf(run.request().getCheckpointSteps());
        long savedStep = learner.step();
        while (learner.step() < run.steps()) {
            boolean pausing = shouldPause.getAsBoolean();
            if (isOver() || writer.hasGivenUp()) {
                return false;
            }
            if (pausing) {
                if (learner.step() > savedStep) {
                    progress.report(learner);
                    writer.write(learner.snapshot(), RunEvents::resumePoint);
                }
                return false;
            }
            learner.advance();
            progress.record(learner);
            if (checkpointSteps.contains(learner.step())) {
                progress.report(learner);
                writer.write(learner.snapshot(), RunEvents::checkpoint);
                savedStep = learner.step();
            }
        }
        return true;
    }

    private boolean isOver() {
        return run.isDeleted() || run.attempt() != number || run.trainer().isEmpty();
    }

    /** The untrained state, or the one that a fork starts from. */
    private Snapshot first() throws IOException {
        RunOrigin origin = run.request().getOrigin();
        if (origin == null) {
            return Learner.untrained(model, settings);
        }
        return new Snapshot(
                origin.getStep(),
                store.read(origin.getWeights(), Safetensors::read),
                store.read(origin.getAveraged(), Safetensors::read),
                origin.getResumeState() == null
                        ? Learner.freshOptimiser(model)
                        : store.read(origin.getResumeState(), Safetensors::read));
    }

    private Snapshot load(Manifest manifest) throws IOException {
        return new Snapshot(
                manifest.getStep(),
                store.read(manifest.getWeights(), Safetensors::read),
                store.read(manifest.getAveraged(), Safetensors::read),
                store.read(manifest.getResumeState(), Safetensors::read));
    }
}
