package org.ravenstream.lab;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.evaluators.dynamics.DynamicsService;
import org.ravenstream.exchange.archive.Archive;
import org.ravenstream.exchange.archive.ArchiveFile;
import org.ravenstream.exchange.archive.Restorer;
import org.ravenstream.exchange.archive.SweepArchive;
import org.ravenstream.exchange.importing.Intake;
import org.ravenstream.lab.export.ExportRequest;
import org.ravenstream.lab.plan.ImportPlan;
import org.ravenstream.lab.plan.OwnTrainingSet;
import org.ravenstream.lab.plan.Request;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.plan.Sweep;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.lab.services.Plugins;
import org.ravenstream.lab.workspace.Caller;
import org.ravenstream.lab.workspace.Connection;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.RunRequest;

/**
 * An open log with all its runs, and what a program can do with them. It belongs to one thread, and a process opens
 * a data directory once.
 *
 * <pre>{@code
 * try (Lab lab = Lab.open(Path.of(".raven"))) {
 *     RunView run = lab.submit(Request.of("a", "dit-tiny").with("per-rule", 400)).await(Devices.CPU);
 *     List<Reading> c3 = run.readings(BuiltIn.C3);
 * }
 * }</pre>
 */
public final class Lab implements AutoCloseable {
    /** How long the last findings and plugins' figures may take after the built-in ones. */
    private static final Duration STRAGGLERS = Duration.ofSeconds(10);

    private final Workspace workspace;
    private final LiveLog live;
    private final Caller caller;
    private final LogFollowers logs;
    private Optional<Presence> wanting = Optional.empty();

    public Lab(Connection connection, Caller caller) throws IOException {
        this.caller = caller;
        workspace = new Workspace(connection, caller);
        try {
            live = new LiveLog(workspace.log());
        } catch (RuntimeException e) {
            workspace.close();
            throw e;
        }
        logs = new LogFollowers(workspace, live, caller);
    }

    /** Opens a data directory, whose broker starts if need be. */
    public static Lab open(Path data) throws IOException {
        return new Lab(new Connection(Map.of("data", data.toString()), Map.of()), line -> {});
    }

    public Workspace workspace() {
        return workspace;
    }

    public LiveLog live() {
        return live;
    }

    public LogFollowers logs() {
        return logs;
    }

    public RunHandle run(String name) {
        live.catchUp();
        return handle(live.named(name));
    }

    /** The run with this name or else the sweep, as {@link RunView#matching} finds them. */
    public RunGroup group(String name) {
        live.catchUp();
        List<RunHandle> runs = RunView.matching(List.of(name), live.views()).stream()
                .map(view -> handle(live.named(view.name())))
                .toList();
        boolean isSweep = !runs.get(0).run().name().equals(name);
        return new RunGroup(this, isSweep ? name.replaceFirst("/$", "") : name, isSweep, runs);
    }

    /** Writes files of some runs or sweeps. */
    public void export(List<String> names, ExportRequest request) throws IOException {
        new Exporter(this, request).export(names);
    }

    /** Requests a run, or resumes the one that has its name and settings. */
    public RunHandle submit(RunPlan plan) throws IOException {
        return submit(List.of(plan)).get(0);
    }

    public RunHandle submit(Request request) throws IOException {
        live.catchUp();
        return submit(request.plan(live.state().datasets()::imported));
    }

    /** Submits all of the plans or, if one clashes with an existing run, none. */
    public List<RunHandle> submit(List<RunPlan> plans) throws IOException {
        live.catchUp();
        return submission().submit(plans).stream().map(this::handle).toList();
    }

    public List<RunHandle> submit(Sweep sweep) throws IOException {
        live.catchUp();
        return submission().submitSweep(sweep.runs()).stream().map(this::handle).toList();
    }

    /** Finds or makes a run that is trained elsewhere. */
    public RunImport importRun(
            String name,
            Optional<String> model,
            List<Assignment> settings,
            Optional<OwnTrainingSet> own,
            ImportFiles files)
            throws IOException {
        if (logs.has(name)) {
            throw new InvalidInputException("the run '" + name + "' is logged from Python; give another --name");
        }
        live.catchUp();
        List<Assignment> given = own.map(OwnTrainingSet::settings).orElse(settings);
        Optional<ImportedRun> existing =
                live.state().runs().named(name).map(run -> ImportPlan.continued(run, model, given));
        RunRequest request = existing.map(Run::request).orElseGet(() -> ImportPlan.request(name, model, given));
        Intake intake = files.intake(request);
        intake.check();
        if (existing.isPresent()) {
            submission().resume(existing.get());
            return new RunImport(this, existing.get(), intake);
        }
        MatrixSpec matrices = ImportPlan.dataset(request);
        RunPlan.checkFitsInHeap(matrices);
        return submission()
                .onTrainingSet(
                        own,
                        matrices,
                        () -> new RunImport(
                                this,
                                ImportPlan.continued(submission().requestImported(request, matrices), model, given),
                                intake));
    }

    /** Puts an archive's run into the log, without the figures that this release's evaluators will give again. */
    public RunHandle restore(Archive archive, String name) throws IOException {
        return checkedForPuzzles(putIntoLog(archive, name));
    }

    /** The same for all of a file's runs. Repeated, it adds those of a sweep that an earlier call did not get to. */
    public List<RunHandle> restoreAll(ArchiveFile file, String name, BooleanSupplier giveUp) throws IOException {
        if (!(file instanceof SweepArchive sweep)) {
            return List.of(restore((Archive) file, name));
        }
        live.catchUp();
        Runnable throwIfStopped = () -> checkState(!giveUp.getAsBoolean(), "stopped; the same command carries on");
        Map<String, Archive> missing = sweep.missingFrom(live.state().runs(), name, throwIfStopped);
        List<Run> runs = new ArrayList<>();
        for (String wanted : sweep.runsUnder(name).keySet()) {
            throwIfStopped.run();
            Archive archive = missing.get(wanted);
            if (archive == null) {
                caller.note(wanted + ": restored earlier");
            }
            runs.add(archive == null ? live.named(wanted) : putIntoLog(archive, wanted));
        }
        return runs.stream().map(this::checkedForPuzzles).toList();
    }

    private Run putIntoLog(Archive archive, String name) throws IOException {
        Map<String, Integer> versions = Maps.toMap(
                BuiltIn.EVALUATORS,
                evaluator -> Pipeline.evaluatorNamed(evaluator).version());
        Predicate<Metrics> isRecomputed =
                metrics -> metrics.getVersion() <= versions.getOrDefault(metrics.getEvaluator(), -1);
        Restorer restorer = new Restorer(workspace.log(), live, workspace.openStore());
        Run run = deleter()
                .undoingIfRefused(
                        archive.run().request().getDataset(), () -> restorer.restore(archive, name, isRecomputed));
        boolean lacksWeights = archive.files().isEmpty() && !run.reachedSteps().isEmpty();
        caller.note(name + ": restored" + (lacksWeights ? ", without weights" : "") + "; scoring its samples");
        return run;
    }

    private RunHandle checkedForPuzzles(Run run) {
        if (live.evaluation(run).openJobs() > 0) {
            Submission.checkHasPuzzles(live, run);
        }
        return handle(run);
    }

    /** The id of a dataset, by its name or id. One that a run uses is refused. */
    public String unusedDataset(String name) {
        live.catchUp();
        Datasets datasets = live.state().datasets();
        String id = Optional.ofNullable(datasets.imported().get(name))
                .map(ImportedSpec::id)
                .orElse(name);
        if (!datasets.requests().containsKey(id)) {
            throw new InvalidInputException("there is no dataset '" + id + "'; raven datasets lists them");
        }
        List<String> users = live.namesOfRunsOn(id);
        if (!users.isEmpty()) {
            throw new InvalidInputException(
                    "the dataset " + id + " is used by " + String.join(", ", users) + "; delete those runs first");
        }
        return id;
    }

    public void deleteDataset(String name) throws IOException {
        deleter().deleteDataset(unusedDataset(name));
    }

    /**
     * Has the coordinator carry out some runs, and any that are submitted here, until the result is closed. It waits
     * until the log knows that, or until {@code giveUp} holds.
     */
    public Presence want(List<String> wants, Devices devices, BooleanSupplier giveUp) {
        // On a cluster, a command that names no device leaves its runs to any worker.
        Presence command = new Presence(
                workspace.log(),
                Role.COMMAND,
                wants,
                devices.named() || workspace.isEmbedded() ? devices.names() : List.of());
        wanting = Optional.of(command);
        Workers workers = live.state().workers();
        live.await(() -> giveUp.getAsBoolean() || workers.isAlive(command.id(), workers.now()));
        return command;
    }

    /** Runs these services in this process, until the result is closed. */
    public Pipeline serve(Set<Role> roles, Devices devices) throws IOException {
        return new Pipeline(workspace, roles, devices, List.of());
    }

    /**
     * Has some runs' open jobs done and scored in this process. It never starts or stops their training.
     *
     * @param giveUp asked after each look at the log
     */
    public void awaitJobs(List<RunHandle> runs, Devices devices, BooleanSupplier giveUp) throws IOException {
        workOn(
                runs.stream().map(RunHandle::run).toList(),
                Workers::jobsOf,
                Sets.difference(Pipeline.ALL_ROLES, Set.of(Role.TRAINER)),
                devices,
                () -> runs.stream()
                        .allMatch(run -> run.evaluation().isOver() || run.run().isDeleted()),
                giveUp);
    }

    void workOn(
            List<Run> runs,
            Function<Run, String> wanted,
            Set<Role> roles,
            Devices devices,
            BooleanSupplier isDone,
            BooleanSupplier giveUp)
            throws IOException {
        try (Presence command = want(runs.stream().map(wanted).toList(), devices, giveUp);
                Pipeline services = serve(roles, devices)) {
            live.await(() -> giveUp.getAsBoolean() || isDone.getAsBoolean());
            awaitStragglers(runs, giveUp);
        }
        live.catchUp();
    }

    /** Gives the evaluators that no run waits for a moment to catch up. */
    public void awaitStragglers(List<Run> runs, BooleanSupplier giveUp) {
        List<EvaluatorId> evaluators = Stream.concat(
                        Stream.of(DynamicsService.ID),
                        Plugins.evaluators().stream().map(Pipeline::idOf))
                .toList();
        long deadline = System.nanoTime() + STRAGGLERS.toNanos();
        live.await(() -> giveUp.getAsBoolean()
                || System.nanoTime() > deadline
                || runs.stream()
                        .allMatch(run -> evaluators.stream()
                                .allMatch(one -> live.coverage(run, one).lag() == 0)));
    }

    Caller caller() {
        return caller;
    }

    Submission submission() {
        return new Submission(workspace, live, caller, id -> wanting.ifPresent(command -> command.want(List.of(id))));
    }

    Deleter deleter() {
        return new Deleter(workspace, live);
    }

    private RunHandle handle(Run run) {
        return new RunHandle(this, run);
    }

    @Override
    public void close() throws IOException {
        try (workspace) {
            logs.close();
            live.close();
        }
    }
}
