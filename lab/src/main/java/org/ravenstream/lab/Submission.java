package org.ravenstream.lab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.exchange.archive.Reservation;
import org.ravenstream.exchange.importing.SuppliedSplit;
import org.ravenstream.lab.plan.KeptCheckpoints;
import org.ravenstream.lab.plan.OwnTrainingSet;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.workspace.Caller;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.RunOrigin;
import org.ravenstream.schemas.events.RunRequest;

/**
 * Puts runs into the log, or picks them up where an earlier command left them.
 *
 * @param adopt takes a new run's id before anybody can see the run, so that it never shows as interrupted
 */
record Submission(Workspace workspace, LiveLog live, Caller caller, Consumer<String> adopt) {
    /** Puts a user's training file, if there is one, into the log, and then submits runs on it. */
    <T> T onTrainingSet(Optional<OwnTrainingSet> own, DatasetSpec dataset, IOSupplier<T> submit) throws IOException {
        if (own.isEmpty() || !(dataset instanceof MatrixSpec matrices)) {
            return submit.get();
        }
        caller.note(own.get().description());
        return new Deleter(workspace, live).undoingIfRefused(DatasetRequests.idOf(dataset), () -> {
            SuppliedSplit.put(workspace.log(), live, matrices, own.get().matrices());
            return submit.get();
        });
    }

    /** Submits all of the plans or, if one clashes with an existing run, none. */
    List<Run> submit(List<RunPlan> plans) throws IOException {
        for (RunPlan plan : plans) {
            RunPlan.checkFitsInHeap(plan.dataset());
            existing(plan).ifPresent(plan::checkSameAs);
            existing(plan).ifPresent(Submission::checkNotTrainedElsewhere);
            if (plan.trainingSet().isEmpty()) {
                checkHasData(plan.dataset());
            }
        }
        List<Run> runs = new ArrayList<>();
        for (RunPlan plan : plans) {
            Optional<Run> existing = existing(plan);
            runs.add(onTrainingSet(
                    plan.trainingSet(),
                    plan.dataset(),
                    () -> existing.isPresent() ? resume(existing.get()) : request(plan)));
        }
        return runs;
    }

    private static void checkNotTrainedElsewhere(Run run) {
        if (run.merged().followsSource() && run.isPaused() && run instanceof TrainedRun own && !own.isTrained()) {
            throw new InvalidInputException(
                    "'" + run.name() + "' was merged from another data directory; train it there"
                            + " and merge again, or take it over with raven resume");
        }
    }

    /** Submits a sweep, whose runs stay its own when they are renamed. */
    List<Run> submitSweep(List<RunPlan> plans) throws IOException {
        return submit(plans.stream()
                .map(plan -> existing(plan).isPresent()
                        ? plan
                        : live.runs().stream()
                                .filter(run -> run.amendments()
                                        .firstRequest()
                                        .getName()
                                        .equals(plan.request().getName()))
                                .findFirst()
                                .map(run -> plan.named(run.name()))
                                .orElse(plan))
                .toList());
    }

    /** Returns the run that has the name, which is another command's if that asked a moment earlier. */
    Run requestImported(RunRequest request, MatrixSpec dataset) {
        checkHasData(dataset);
        caller.note(request.getName() + ": copies are counted against the " + dataset.size(Split.TRAIN)
                + (dataset.supplied().isPresent()
                        ? " matrices of its training file"
                        : " generated matrices of --per-rule " + dataset.perRule()
                                + "; if it learnt from others, give --train"));
        workspace.log().publish(Topics.DATASETS, DatasetRequests.of(dataset));
        publish(RunEvents.requested(newId(), request));
        return live.named(request.getName());
    }

    private void checkHasData(DatasetSpec dataset) {
        if (!dataset.isGenerated(Split.TRAIN)
                && live.state()
                        .datasets()
                        .seal(DatasetRequests.idOf(dataset), Split.TRAIN)
                        .isEmpty()) {
            throw new InvalidInputException(
                    dataset instanceof ImportedSpec
                            ? missingPuzzles(live, DatasetRequests.idOf(dataset))
                            : "the log does not have this training file with these dataset settings; start a run with --train FILE");
        }
    }

    private Optional<Run> existing(RunPlan plan) {
        return live.state().runs().named(plan.request().getName());
    }

    private Run request(RunPlan plan) throws IOException {
        RunRequest request = plan.request();
        long free = workspace.hasStore() ? workspace.openStore().freeBytes() : Long.MAX_VALUE;
        caller.note(String.format(
                Locale.ROOT,
                "%s: %s, %,d parameters, %d checkpoints; needs about %s of disk%s",
                request.getName(),
                request.getModel(),
                plan.model().parameterCount(),
                request.getCheckpointSteps().size(),
                Formats.bytes(plan.diskBytes()),
                plan.diskBytes() > free
                        ? ", but only " + Formats.bytes(free) + " is free"
                                + (request.getKeepEvery() == 0 ? "" : "; checkpoint.keep-every=0 needs less")
                        : ""));
        caller.note(request.getName() + ": " + new KeptCheckpoints(request).describe());
        DatasetRequests.toGenerate(plan.dataset())
                .ifPresent(event -> workspace.log().publish(Topics.DATASETS, event));
        String id = newId();
        if (request.getOrigin() == null) {
            publish(RunEvents.requested(id, request));
        } else {
            try (Reservation reservation = new Reservation(workspace.log(), live, workspace.openStore(), id)) {
                reservation.request(withOwnFiles(request, id));
            }
        }
        Run run = existing(plan).orElseThrow();
        if (!run.id().equals(id)) {
            // Another command took the name a moment earlier.
            plan.checkSameAs(run);
        }
        return run;
    }

    private String newId() {
        String id = UUID.randomUUID().toString();
        adopt.accept(id);
        return id;
    }

    private RunRequest withOwnFiles(RunRequest fork, String id) throws IOException {
        RunOrigin origin = new Forks(workspace.openStore()).copy(fork.getOrigin(), id);
        String why = fork.getOrigin().getResumeState() == null
                ? "these settings change the optimiser"
                : "that checkpoint's resume state is gone";
        caller.note(fork.getName() + ": forked from " + origin.getName() + " at step " + origin.getStep()
                + (origin.getResumeState() == null
                        ? ", with a fresh optimiser, since " + why
                        : ", with its optimiser's state"));
        return RunRequest.newBuilder(fork).setOrigin(origin).build();
    }

    /** An archive does not bring imported puzzles along, and work that needs them would wait for ever. */
    static void checkHasPuzzles(LiveLog live, Run run) {
        Datasets datasets = live.state().datasets();
        String id = run.request().getDataset();
        if (datasets.spec(id, ImportedSpec.class).isPresent()
                && datasets.seal(id, Split.TRAIN).isEmpty()) {
            throw new InvalidInputException(missingPuzzles(live, id));
        }
    }

    private static String missingPuzzles(LiveLog live, String dataset) {
        return "the log does not have this run's puzzles; import the same files with raven import --dataset PATH"
                + Optional.ofNullable(live.state().datasets().requests().get(dataset))
                        .map(DatasetEvent::getImported)
                        .map(was -> " --side " + was.getSide()
                                + (was.getConfiguration() == null ? "" : " --configuration " + was.getConfiguration()))
                        .orElse("");
    }

    Run resume(Run run) {
        RunStatus status = live.status(run);
        if (run instanceof TrainedRun own
                && !own.isTrained()
                && run.merged().lacking().contains(run.savedStep())) {
            throw new InvalidInputException(
                    "'" + run.name() + "' was merged without its weights; merge it again with them");
        }
        if (status.state() != RunStatus.State.FINISHED) {
            checkHasPuzzles(live, run);
        }
        boolean hasFailed = (run instanceof TrainedRun own && own.failure().isPresent())
                || run.jobs()
                        .anyMatch(
                                job -> live.state().jobs().get(job).failure(run).isPresent());
        // CUDA reports errors late, so the work that a lost GPU failed may be innocent. It gets one more try.
        int losses = caller.lostProcesses();
        if (run.isPaused() ? losses == 0 : hasFailed && losses <= 1) {
            publish(RunEvents.resumed(run.id()));
        }
        if (status.state() != RunStatus.State.FINISHED && run instanceof TrainedRun && losses <= 1) {
            caller.note(run.name() + ": resuming from step " + run.savedStep());
        }
        return run;
    }

    private void publish(RunEvent event) {
        live.readThrough(workspace.log().publish(Topics.RUNS, event));
    }
}
