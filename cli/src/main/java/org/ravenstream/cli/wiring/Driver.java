package org.ravenstream.cli.wiring;

import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.ravenstream.cli.view.Headlines;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.dashboard.web.Dashboard;
import org.ravenstream.eventlog.service.Presence;
import org.ravenstream.eventlog.service.Role;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.Workers;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.eventlog.view.RunStatus;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine;

/** What the commands that train share: run the pipeline and the dashboard, and report until done or interrupted. */
public final class Driver {

    /** Puts a command's runs into the log, or picks them up. */
    public interface Request {
        List<Run> submit(Submission submission) throws IOException;
    }

    /** A request whose runs get their results from the command itself. */
    public interface Feeding extends Request {
        /** Adds a little to a run, and says whether more may come. */
        boolean feed(Submission submission, Run run) throws IOException;

        /** Called once the feeding is over, which may be before it has given all. */
        void end(Terminal terminal, boolean hasMore);
    }

    private final WorkOptions options;
    private final Terminal base;

    public Driver(WorkOptions options, Terminal terminal) {
        this.options = options;
        base = terminal;
    }

    /**
     * Carries out some runs, and returns the exit code.
     *
     * @param exitWhenDone otherwise the services stay up for other commands
     * @param epilogue printed under the table of results
     */
    public int carryOut(Request request, boolean exitWhenDone, List<String> epilogue) throws IOException {
        return Relaunch.ifGpuIsLost(base, () -> carryOutHere(request, exitWhenDone, epilogue));
    }

    private int carryOutHere(Request request, boolean exitWhenDone, List<String> epilogue) throws IOException {
        options.dashboard.check();
        Devices devices = options.hardware.open(base::note);
        try (Sitting sitting = new Sitting(options.workspace, base)) {
            LiveLog live = sitting.live();
            Terminal terminal = sitting.terminal();
            Submission submission;
            List<Run> runs;
            boolean succeeded;
            try (Presence command = sitting.want(List.of(), devices)) {
                submission = new Submission(sitting.workspace(), live, terminal, id -> command.want(List.of(id)));
                runs = request.submit(submission);
                command.want(runs.stream().map(Run::id).toList());
                try (Pipeline pipeline = new Pipeline(sitting.workspace(), Pipeline.ALL_ROLES, devices, List.of());
                        Dashboard dashboard = options.dashboard.serve(sitting.workspace(), terminal)) {
                    succeeded = followToTheEnd(request, submission, runs, sitting);
                    if (succeeded) {
                        epilogue.forEach(terminal::result);
                    }
                    if (!exitWhenDone && !sitting.mustEnd()) {
                        terminal.note(
                                "The services and " + dashboard.link() + " are still up. Press Ctrl-C to stop them.");
                        live.await(sitting::mustEnd);
                    }
                    if (sitting.isInterrupted()) {
                        submission.pause(runs);
                    }
                }
            }
            if (!succeeded && (sitting.isInterrupted() || !LostDevices.exist())) {
                submission.awaitSaved(runs);
                reportUnfinished(sitting, runs);
            }
            return succeeded ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        }
    }

    /** Says whether all the runs finished, and if so prints their table. */
    private static boolean followToTheEnd(Request request, Submission submission, List<Run> runs, Sitting sitting)
            throws IOException {
        LiveLog live = sitting.live();
        if (request instanceof Feeding feeding) {
            for (Run run : runs) {
                feed(feeding, submission, run, () -> {
                    sitting.follow(() -> runs, () -> true);
                    return !sitting.mustEnd();
                });
            }
        }
        sitting.follow(
                () -> runs,
                () -> runs.stream().allMatch(run -> live.status(run).state().isSettled()));
        if (!runs.stream().allMatch(run -> live.status(run).state() == RunStatus.State.FINISHED)) {
            return false;
        }
        sitting.awaitStragglers(runs);
        sitting.report(runs);
        sitting.terminal().result("");
        sitting.terminal().table(Headlines.table(runs.stream().map(live::view).toList()));
        return true;
    }

    /** Submits or resumes runs for other workers to carry out, and returns the exit code. */
    public int handOver(Request request) throws IOException {
        options.hardware.given().ifPresent(flag -> {
            throw new InvalidInputException(flag + ": a detached run computes where its workers do; give " + flag
                    + " to raven serve or raven up");
        });
        try (Workspace workspace = options.workspace.open(base);
                LiveLog live = new LiveLog(workspace.log())) {
            Submission submission = new Submission(workspace, live, base);
            for (Run run : request.submit(submission)) {
                if (request instanceof Feeding feeding) {
                    feed(feeding, submission, run, () -> {
                        live.poll();
                        return true;
                    });
                }
                base.note(
                        live.status(run).state() == RunStatus.State.INTERRUPTED
                                ? run.name() + ": waits for raven up, or raven serve coordinator and its workers"
                                : live.view(run).describe());
            }
            return CommandLine.ExitCode.OK;
        }
    }

    /** Carries out every run that is not paused, until interrupted. */
    public void serveAll() throws IOException {
        Relaunch.ifGpuIsLost(base, this::serveAllHere);
    }

    private int serveAllHere() throws IOException {
        options.dashboard.check();
        Devices devices = options.hardware.open(base::note);
        try (Sitting sitting = new Sitting(options.workspace, base);
                Presence command = sitting.want(List.of(Workers.ALL_RUNS), Devices.NONE);
                Pipeline pipeline = new Pipeline(sitting.workspace(), Pipeline.ALL_ROLES, devices, List.of());
                Dashboard dashboard = options.dashboard.serve(sitting.workspace(), sitting.terminal())) {
            sitting.terminal().note("All services are up. Press Ctrl-C to stop them.");
            sitting.follow(sitting.live()::runs, () -> false);
        }
        return CommandLine.ExitCode.OK;
    }

    /** Between two feedings, {@code readOn} brings the view up to date and says whether to go on. */
    private static void feed(Feeding feeding, Submission submission, Run run, BooleanSupplier readOn)
            throws IOException {
        Workers workers = submission.live().state().workers();
        try (Presence importing =
                new Presence(submission.workspace().log(), Role.COMMAND, List.of(Workers.importOf(run)), List.of())) {
            importing.setWork("importing " + run.name());
            submission.live().await(() -> workers.isAlive(importing.id(), workers.now()));
            boolean hasMore = true;
            while (hasMore && readOn.getAsBoolean() && !run.isPaused() && !run.isDeleted()) {
                hasMore = feeding.feed(submission, run);
            }
            feeding.end(submission.terminal(), hasMore);
        }
        submission.live().catchUp();
    }

    private static void reportUnfinished(Sitting sitting, List<Run> runs) {
        sitting.live().catchUp();
        sitting.report(runs);
        List<RunStatus.State> states =
                runs.stream().map(run -> sitting.live().status(run).state()).toList();
        if (states.contains(RunStatus.State.FAILED)) {
            sitting.terminal()
                    .note("Mend the cause and run the same command again, or give other settings another --name.");
        } else if (states.contains(RunStatus.State.PAUSED)) {
            sitting.terminal().note("Run the same command to carry on from there.");
        }
    }
}
