package org.ravenstream.lab;

import com.google.common.math.IntMath;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.ravenstream.exchange.archive.ArchiveWriter;
import org.ravenstream.lab.export.RunResults;
import org.ravenstream.lab.export.RunWeights;
import org.ravenstream.lab.logs.LogFolder;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.lab.plan.ChoiceDataSettings;
import org.ravenstream.lab.plan.KeptCheckpoints;
import org.ravenstream.lab.plan.Lineage;
import org.ravenstream.lab.plan.ReplayPlan;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.view.Coverage;
import org.ravenstream.runs.view.Evaluation;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.SampleOrder;

/** What a program can do with one run. Each change returns once the lab's view has it. */
public record RunHandle(Lab lab, Run run) {
    public static final int MAX_NOTE_LENGTH = 2000;

    /** The run with its figures, as far as the lab has read the log. */
    public RunView view() {
        return lab.live().view(run);
    }

    /** Works on the run in this process until it has finished or failed, or is paused or deleted from elsewhere. */
    public RunView await(Devices devices) throws IOException {
        lab.workOn(List.of(run), Run::id, Pipeline.ALL_ROLES, devices, this::isSettled, LostDevices::exist);
        if (LostDevices.exist()) {
            throw new IOException(
                    "a CUDA error has left this process unable to use the GPU; resume the run in another");
        }
        return view();
    }

    /** Runs one evaluator in this process until it has been through the run's stored samples. */
    public Coverage rescore(EvaluatorId evaluator, BooleanSupplier giveUp) throws IOException {
        if (coverage(evaluator).lag() > 0) {
            try (Pipeline pipeline = Pipeline.ofEvaluators(lab.workspace(), Set.of(evaluator.name()))) {
                lab.live()
                        .await(() ->
                                giveUp.getAsBoolean() || coverage(evaluator).lag() == 0 || run.isDeleted());
            }
        }
        return coverage(evaluator);
    }

    public Evaluation evaluation() {
        return lab.live().evaluation(run);
    }

    public Coverage coverage(EvaluatorId evaluator) {
        return lab.live().coverage(run, evaluator);
    }

    public boolean hasTrainingLeft() {
        return run instanceof TrainedRun own && !own.isTrained();
    }

    public boolean isSettled() {
        return state().isSettled();
    }

    public RunStatus.State state() {
        return lab.live().status(run).state();
    }

    /** Lifts a pause, and gives whatever failed another try. */
    public RunHandle resume() {
        lab.submission().resume(run);
        return this;
    }

    public void pause() {
        if (!isSettled()) {
            publish(RunEvents.paused(run.id()));
        }
    }

    /** Waits until the trainer of a paused run, wherever it is, has saved it. */
    public void awaitSaved() {
        lab.live().await(() -> !run.isPaused() || state() != RunStatus.State.TRAINING);
    }

    public void rename(String name) throws IOException {
        RunPlan.checkName(name);
        Optional<LogFolder> log = lab.logs().of(run);
        if (log.isPresent() && log.get().hasWriter()) {
            throw new InvalidInputException(
                    "a script is logging to '" + run.name() + "'; rename it once that has ended");
        }
        if (!run.name().equals(name) && lab.logs().has(name)) {
            throw new InvalidInputException("there is a run '" + name + "' already; give another name");
        }
        boolean isNew = !run.name().equals(name);
        publish(RunEvents.renamed(run.id(), name));
        if (!run.name().equals(name)) {
            throw new InvalidInputException("there is a run '" + name + "' already; give another name");
        }
        if (log.isPresent() && isNew) {
            log.get().rename(name);
        }
    }

    public void note(String text) {
        if (text.length() > MAX_NOTE_LENGTH) {
            throw new InvalidInputException(
                    "this note has " + text.length() + " characters; give at most " + MAX_NOTE_LENGTH);
        }
        publish(RunEvents.noted(run.id(), text));
    }

    /** Has a trained run go on to a later step. Given its present end, it only resumes it. */
    public RunHandle extend(Assignment end) {
        long last = Assignment.read(TrainingSettings.STEPS, end.value(), end.origin());
        if (!(run instanceof TrainedRun own)) {
            throw new InvalidInputException("'" + run.name() + "' is trained elsewhere; use raven fork");
        }
        if (run.isThinned(run.steps())) {
            throw new InvalidInputException(
                    "'" + run.name() + "' has no weights; restore it from an archive with them");
        }
        if (last < run.steps()) {
            throw new InvalidInputException(end.origin() + ": '" + run.name() + "' already ends at step " + run.steps()
                    + "; give more than that");
        }
        if (last > run.steps()) {
            if (!own.isTrained()) {
                throw new InvalidInputException("'" + run.name() + "' has not reached step " + run.steps()
                        + " yet; let it finish, or use raven fork");
            }
            KeptCheckpoints before = new KeptCheckpoints(run.request());
            publish(Lineage.extension(run, end));
            KeptCheckpoints kept = new KeptCheckpoints(run.request());
            lab.caller().note(run.name() + ": " + kept.describe());
            kept.describeLossSince(before).ifPresent(loss -> lab.caller().note(run.name() + ": " + loss));
            if (new Settings(run.request().getSettings()).get(TrainingSettings.DECAY_SHARE) > 0) {
                lab.caller()
                        .note(run.name() + ": its learning rate had decayed, and now follows the schedule of a run of "
                                + run.steps() + " steps");
            }
        }
        return resume();
    }

    /** Submits a run that starts from one of this one's checkpoints, by default the last. */
    public RunHandle fork(String name, Optional<String> step, List<Assignment> given, List<String> recipes)
            throws IOException {
        LogState state = lab.live().state();
        // A fork that is resumed has its own copy, whatever has become of its parent's checkpoint.
        Manifest checkpoint = state.runs()
                .named(name)
                .map(fork -> fork.request().getOrigin())
                .filter(origin -> origin.getRun().equals(run.id())
                        && step.map(String.valueOf(origin.getStep())::equals).orElse(true))
                .map(origin -> run.checkpoints().get(origin.getStep()))
                .orElseGet(() -> Checkpoints.stored(run, step.orElse("last")));
        return lab.submit(Lineage.fork(
                run,
                checkpoint,
                name,
                ChoiceDataSettings.resolveName(run.request().getModel(), given, state.datasets()::imported),
                recipes));
    }

    /** Orders what a plan lacks, and gives failed jobs another try. */
    public RunHandle replay(ReplayPlan plan) {
        Submission.checkHasPuzzles(lab.live(), run);
        if (!plan.orders().isEmpty() || evaluation().failure().isPresent()) {
            publish(RunEvents.ordered(run.id(), plan.orders()));
        }
        return this;
    }

    /** Withdraws whatever replays asked for and have not got, and says whether there was any. */
    public boolean cancelReplays() {
        List<SampleOrder> unfinished = run.amendments().replays().stream()
                .map(order -> new SampleOrder(
                        order.getRecipe(),
                        0,
                        order.getSteps().stream()
                                .filter(step -> !isDrawn(order, step))
                                .toList(),
                        order.getCount()))
                .filter(order -> !order.getSteps().isEmpty())
                .toList();
        publish(RunEvents.withdrawn(run.id(), unfinished));
        return !unfinished.isEmpty();
    }

    private boolean isDrawn(SampleOrder order, long step) {
        Recipe recipe = order.getRecipe();
        return IntStream.range(0, IntMath.divide(order.getCount(), recipe.getShardSize(), RoundingMode.CEILING))
                .mapToObj(shard -> new JobId(run.id(), recipe.getId(), step, shard))
                .allMatch(job -> lab.live().state().jobs().get(job).isDone());
    }

    /** What its jobs gave at a checkpoint, by default the last, and by a recipe, by default the first. */
    public RunResults results(Optional<Long> step, Optional<String> recipe) {
        return new RunResults(lab.workspace().log(), lab.live().state(), run, step, recipe);
    }

    /** A checkpoint's weights, by default the last stored, and raw or averaged, by default as the run samples. */
    public RunWeights weights(Optional<Long> step, Optional<String> which) throws IOException {
        return new RunWeights(run, step, which, lab.workspace()::openStore);
    }

    public void archive(Path file, boolean withWeights) throws IOException {
        lab.live().catchUp();
        checkCanBeArchived(withWeights);
        Workspace workspace = lab.workspace();
        ArchiveWriter.write(
                workspace.log(), run.id(), withWeights ? Optional.of(workspace.openStore()) : Optional.empty(), file);
    }

    void checkCanBeArchived(boolean withWeights) {
        if (state().isActive()) {
            throw new InvalidInputException(
                    "'" + run.name() + "' is " + state().label() + "; let it finish, or pause it");
        }
        if (withWeights && !run.merged().lacking().stream().allMatch(run.amendments()::isThinned)) {
            throw new InvalidInputException("'" + run.name()
                    + "' was merged without some weights; merge again with them, or give --no-weights");
        }
        if (!withWeights && (hasTrainingLeft() || evaluation().openJobs() > 0)) {
            throw new InvalidInputException(
                    "--no-weights: '" + run.name() + "' needs them to finish; resume it first, or keep them");
        }
    }

    /** Returns once its files and records are gone. */
    public void delete() throws IOException {
        lab.deleter().delete(List.of(run), lab.logs());
    }

    private void publish(RunEvent event) {
        lab.live().readThrough(lab.workspace().log().publish(Topics.RUNS, event));
    }
}
