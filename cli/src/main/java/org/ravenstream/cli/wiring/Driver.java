package org.ravenstream.cli.wiring;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.ravenstream.cli.plan.RunPlan;
import org.ravenstream.cli.view.Headlines;
import org.ravenstream.cli.view.LiveLog;
import org.ravenstream.cli.view.ProgressLines;
import org.ravenstream.cli.view.RunStatus;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.service.Presence;
import org.ravenstream.eventlog.service.Role;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.Workers;
import picocli.CommandLine;

/** What {@code demo}, {@code train} and {@code up} share: run the pipeline, and report until done or interrupted. */
public final class Driver {

    private final WorkspaceOptions options;
    private final Terminal terminal;
    private final ProgressLines progress;
    private final Set<String> shownLines = new HashSet<>();

    public Driver(WorkspaceOptions options, Terminal terminal) {
        this.options = options;
        this.terminal = terminal;
        progress = new ProgressLines(terminal);
    }

    /**
     * Carries out these runs, and returns the exit code.
     *
     * @param exitWhenDone otherwise the services stay up for other commands
     * @param epilogue printed under the table of results
     */
    public int carryOut(List<RunPlan> plans, Devices devices, boolean exitWhenDone, List<String> epilogue)
            throws IOException {
        try (Workspace workspace = openForWork();
                OutageMonitor monitor = new OutageMonitor(workspace.log());
                LiveLog live = new LiveLog(workspace.log());
                Interruption interruption = new Interruption(terminal, workspace.log()::checkReachable)) {
            Submission submission = new Submission(workspace, live, terminal);
            List<Run> runs = submission.submit(plans);
            boolean succeeded;
            try (Presence command = new Presence(
                            workspace.log(),
                            Role.COMMAND,
                            runs.stream().map(Run::id).toList(),
                            // On a cluster, a command that names no device leaves its runs to any worker.
                            devices.named() || workspace.isEmbedded() ? devices.names() : List.of());
                    Pipeline pipeline = new Pipeline(workspace, Pipeline.ALL_ROLES, devices, List.of())) {
                awaitPresence(command, live, interruption);
                follow(live, interruption, () -> runs, RunStatus.State::isSettled);
                succeeded = runs.stream().allMatch(run -> live.status(run).state() == RunStatus.State.FINISHED);
                if (succeeded) {
                    terminal.result("");
                    terminal.table(Headlines.table(runs, live.results()));
                    epilogue.forEach(terminal::result);
                }
                if (!exitWhenDone && !interruption.isRequested()) {
                    terminal.note("The services are still up for other commands. Press Ctrl-C to stop them.");
                    follow(live, interruption, () -> runs, state -> false);
                }
                if (interruption.isRequested()) {
                    submission.pause(runs);
                }
            }
            if (!succeeded) {
                submission.awaitSaved(runs);
                reportUnfinished(live, runs);
            }
            return succeeded ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
        }
    }

    /** Submits or resumes a run for other workers to carry out, and returns the exit code. */
    public int handOver(RunPlan plan) throws IOException {
        try (Workspace workspace = options.open(terminal);
                LiveLog live = new LiveLog(workspace.log())) {
            Run run = new Submission(workspace, live, terminal)
                    .submit(List.of(plan))
                    .get(0);
            terminal.note(
                    live.status(run).state() == RunStatus.State.INTERRUPTED
                            ? run.name() + ": waits for raven up, or raven serve coordinator and its workers"
                            : live.status(run).describe(run));
            return CommandLine.ExitCode.OK;
        }
    }

    /** Carries out every run that is not paused, until interrupted. */
    public void serveAll(Devices devices) throws IOException {
        try (Workspace workspace = openForWork();
                OutageMonitor monitor = new OutageMonitor(workspace.log());
                LiveLog live = new LiveLog(workspace.log());
                Interruption interruption = new Interruption(terminal, workspace.log()::checkReachable);
                Presence command = new Presence(workspace.log(), Role.COMMAND, List.of(Workers.ALL_RUNS), List.of());
                Pipeline pipeline = new Pipeline(workspace, Pipeline.ALL_ROLES, devices, List.of())) {
            awaitPresence(command, live, interruption);
            terminal.note("All services are up. Press Ctrl-C to stop them.");
            follow(live, interruption, live::runs, state -> false);
        }
    }

    private Workspace openForWork() throws IOException {
        options.requireStore();
        return options.open(terminal);
    }

    /** Until the command's first heartbeat is in the log, its runs would show as interrupted. */
    private static void awaitPresence(Presence command, LiveLog live, Interruption interruption) {
        Workers workers = live.state().workers();
        live.await(() -> interruption.isRequested() || workers.isAlive(command.id(), workers.now()));
    }

    /** Reports on some runs until there are some and all are in a state that ends the wait. */
    private void follow(
            LiveLog live, Interruption interruption, Supplier<List<Run>> runs, Predicate<RunStatus.State> ends) {
        while (!interruption.isRequested()) {
            live.poll((run, metrics) -> {
                if (metrics.getIsFinal()
                        && metrics.getMean() == null
                        && runs.get().contains(run)) {
                    showHeadlines(run, metrics.getStep(), live);
                }
            });
            List<RunStatus.State> states = progress.update(runs.get(), live);
            if (!states.isEmpty() && states.stream().allMatch(ends)) {
                return;
            }
        }
    }

    private void showHeadlines(Run run, long step, LiveLog live) {
        for (String figures : Headlines.of(run, step, live.results()).stream()
                .flatMap(headlines -> headlines.lines().stream())
                .toList()) {
            String line = String.format(Locale.ROOT, "%s  step %-6d %s", run.name(), step, figures);
            if (shownLines.add(line)) {
                terminal.result(line);
            }
        }
    }

    private void reportUnfinished(LiveLog live, List<Run> runs) {
        live.catchUp();
        List<RunStatus.State> states = progress.update(runs, live);
        if (states.contains(RunStatus.State.FAILED)) {
            terminal.note("Mend the cause and run the same command again, or give other settings another --name.");
        } else if (states.contains(RunStatus.State.PAUSED)) {
            terminal.note("Run the same command to carry on from there.");
        }
    }
}
