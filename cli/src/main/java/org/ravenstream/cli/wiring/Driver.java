package org.ravenstream.cli.wiring;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.ravenstream.cli.view.Headlines;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.dashboard.web.Dashboard;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunHandle;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunStatus;

/** What the commands that train share: run the pipeline and the dashboard, and report until done or interrupted. */
public record Driver(WorkOptions options, Terminal base) {

    /** Puts a command's runs into the log, or picks them up. */
    public interface Errand {
        List<RunHandle> submit(Lab lab) throws IOException;

        /** Gives the runs what comes from the command itself, for as long as {@code readOn} says to. */
        default void feed(BooleanSupplier readOn) throws IOException {}
    }

    /**
     * Carries out some runs, and says whether that succeeded.
     *
     * @param exitWhenDone otherwise the services stay up for other commands
     * @param epilogue printed under the table of results
     */
    public boolean carryOut(Errand errand, boolean exitWhenDone, List<String> epilogue) throws IOException {
        return Relaunch.ifGpuIsLost(base, () -> carryOutHere(errand, exitWhenDone, epilogue));
    }

    private boolean carryOutHere(Errand errand, boolean exitWhenDone, List<String> epilogue) throws IOException {
        options.dashboard.check();
        Devices devices = options.hardware.open(base::note);
        // The dashboard outlives the services, so that an open page shows how they left the runs.
        try (LabConsole console = new LabConsole(options.workspace, base);
                Closer last = Closer.create()) {
            LiveLog live = console.live();
            Terminal terminal = console.terminal();
            Lab lab = console.lab();
            List<RunHandle> handles;
            List<Run> runs;
            boolean succeeded;
            try (Presence command = lab.want(List.of(), devices, console::isInterrupted)) {
                handles = errand.submit(lab);
                runs = handles.stream().map(RunHandle::run).toList();
                command.want(runs.stream().map(Run::id).toList());
                try (Pipeline pipeline = lab.serve(Pipeline.ALL_ROLES, devices)) {
                    Dashboard dashboard = options.unattended && options.dashboard.port == null
                            ? null
                            : last.register(options.dashboard.serve(lab.workspace(), terminal));
                    succeeded = followToTheEnd(errand, runs, console);
                    if (succeeded) {
                        epilogue.forEach(terminal::result);
                    }
                    if (dashboard != null && !exitWhenDone && !console.mustEnd()) {
                        terminal.note(
                                "The services and " + dashboard.link() + " are still up. Press Ctrl-C to stop them.");
                        live.await(console::mustEnd);
                    }
                    if (console.isInterrupted()) {
                        handles.forEach(RunHandle::pause);
                    }
                }
            }
            if (!succeeded && (console.isInterrupted() || !LostDevices.exist())) {
                handles.forEach(RunHandle::awaitSaved);
                reportUnfinished(console, runs);
            }
            return succeeded;
        }
    }

    /** Says whether all the runs finished, and if so prints their table. */
    private static boolean followToTheEnd(Errand errand, List<Run> runs, LabConsole console) throws IOException {
        LiveLog live = console.live();
        errand.feed(() -> {
            console.follow(() -> runs, () -> true);
            return !console.mustEnd();
        });
        console.follow(
                () -> runs,
                () -> runs.stream().allMatch(run -> live.status(run).state().isSettled()));
        if (!runs.stream().allMatch(run -> live.status(run).state() == RunStatus.State.FINISHED)) {
            return false;
        }
        console.lab().awaitStragglers(runs, console::isInterrupted);
        console.report(runs);
        console.terminal().result("");
        console.terminal().table(Headlines.table(runs.stream().map(live::view).toList()));
        return true;
    }

    /** Submits or resumes runs for other workers to carry out. */
    public void handOver(Errand errand) throws IOException {
        options.hardware.given().ifPresent(flag -> {
            throw new InvalidInputException(flag + ": a detached run computes where its workers do; give " + flag
                    + " to raven serve or raven up");
        });
        try (Lab lab = options.workspace.openLab(base::note)) {
            List<RunHandle> runs = errand.submit(lab);
            errand.feed(() -> {
                lab.live().poll();
                return true;
            });
            for (RunHandle run : runs) {
                base.note(
                        run.state() == RunStatus.State.INTERRUPTED
                                ? run.run().name() + ": waits for raven up, or raven serve coordinator and its workers"
                                : run.view().describe());
            }
        }
    }

    /** Carries out every run that is not paused, until interrupted. */
    public void serveAll() throws IOException {
        Relaunch.ifGpuIsLost(base, this::serveAllHere);
    }

    private boolean serveAllHere() throws IOException {
        options.dashboard.check();
        Devices devices = options.hardware.open(base::note);
        try (LabConsole console = new LabConsole(options.workspace, base);
                Dashboard dashboard = options.dashboard.serve(console.lab().workspace(), console.terminal());
                Presence command = console.lab().want(List.of(Workers.ALL_RUNS), Devices.NONE, console::isInterrupted);
                Pipeline pipeline = console.lab().serve(Pipeline.ALL_ROLES, devices)) {
            console.terminal().note("All services are up. Press Ctrl-C to stop them.");
            console.follow(console.live()::runs, () -> false);
        }
        return true;
    }

    private static void reportUnfinished(LabConsole console, List<Run> runs) {
        console.live().catchUp();
        console.report(runs);
        List<RunStatus.State> states =
                runs.stream().map(run -> console.live().status(run).state()).toList();
        if (states.contains(RunStatus.State.FAILED)) {
            console.terminal()
                    .note("Mend the cause and run the same command again, or give other settings another --name.");
        } else if (states.contains(RunStatus.State.PAUSED)) {
            console.terminal().note("Run the same command to carry on from there.");
        }
    }
}
