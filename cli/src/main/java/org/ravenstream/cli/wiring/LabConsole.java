package org.ravenstream.cli.wiring;

import com.google.common.io.Closer;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ravenstream.cli.view.Reporter;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.services.OutageMonitor;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;

/** All that a command holds while it has work done: the log, a view of it, the terminal, and an ear for Ctrl-C. */
final class LabConsole implements AutoCloseable {
    private final Closer resources = Closer.create();
    private final Lab lab;
    private final LiveLog live;
    private final Reporter reporter;
    private final Interruption interruption;
    private final ShardFinder finder;
    private Terminal terminal;

    LabConsole(WorkspaceOptions options, Terminal base) throws IOException {
        options.requireStore();
        terminal = base;
        try {
            lab = options.openLab(line -> terminal.note(line));
            resources.register(lab::close);
            Workspace workspace = lab.workspace();
            resources.register(new OutageMonitor(workspace.log())::close);
            live = lab.live();
            reporter = new Reporter(base, false);
            terminal = reporter.terminal();
            resources.register(reporter::close);
            finder = new ShardFinder(workspace.log());
            interruption = new Interruption(reporter.terminal(), workspace.log()::checkReachable);
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    Lab lab() {
        return lab;
    }

    LiveLog live() {
        return live;
    }

    Reporter reporter() {
        return reporter;
    }

    Terminal terminal() {
        return terminal;
    }

    boolean isInterrupted() {
        return interruption.isRequested();
    }

    /** Whether the user has interrupted, or this process must give way to one that can use the GPU. */
    boolean mustEnd() {
        return isInterrupted() || LostDevices.exist();
    }

    /** Reports on some runs until a condition holds or this console must end. */
    void follow(Supplier<List<Run>> runs, BooleanSupplier isOver) {
        // Starting the services takes seconds, in which the heartbeats that were last read grow old.
        live.catchUp();
        do {
            lab.logs().advanceIfDue();
            poll(runs.get());
            report(runs.get());
        } while (!mustEnd() && !isOver.getAsBoolean());
    }

    /** Reads on briefly, and prints the headline figures that have come. */
    private void poll(List<Run> runs) {
        live.poll((run, card) -> {
            if (card.isFinal() && card.header().getMean() == null && runs.contains(run)) {
                reporter.headlines(live.view(run), card.step());
            }
        });
    }

    void report(List<Run> runs) {
        List<RunView> views = runs.stream().map(live::view).toList();
        views.forEach(run -> reporter.findings(run, Long.MAX_VALUE, false));
        reporter.progress(views, finder);
    }

    @Override
    public void close() throws IOException {
        try (interruption) {
            resources.close();
        }
    }
}
