package org.ravenstream.cli.wiring;

import com.google.common.io.Closer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ravenstream.cli.view.Reporter;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.evaluators.dynamics.DynamicsService;
import org.ravenstream.eventlog.metrics.EvaluatorId;
import org.ravenstream.eventlog.service.Presence;
import org.ravenstream.eventlog.service.Role;
import org.ravenstream.eventlog.shards.ShardFinder;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.Workers;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.eventlog.view.RunView;
import org.ravenstream.models.torch.LostDevices;

/** All that a command holds while it has work done: the log, a view of it, the terminal, and an ear for Ctrl-C. */
final class Sitting implements AutoCloseable {
    /** How long the last findings and plugins' figures may take after the built-in ones. */
    private static final Duration STRAGGLERS = Duration.ofSeconds(10);

    private final Closer resources = Closer.create();
    private final Workspace workspace;
    private final LiveLog live;
    private final Reporter reporter;
    private final Interruption interruption;
    private final ShardFinder finder;

    Sitting(WorkspaceOptions options, Terminal terminal) throws IOException {
        options.requireStore();
        try {
            workspace = options.open(terminal);
            resources.register(workspace::close);
            resources.register(new OutageMonitor(workspace.log())::close);
            live = new LiveLog(workspace.log());
            resources.register(live::close);
            reporter = new Reporter(terminal, false);
            interruption = new Interruption(reporter.terminal(), workspace.log()::checkReachable);
            resources.register(interruption::close);
            resources.register(reporter::close);
            finder = new ShardFinder(workspace.log());
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    Workspace workspace() {
        return workspace;
    }

    LiveLog live() {
        return live;
    }

    Reporter reporter() {
        return reporter;
    }

    Terminal terminal() {
        return reporter.terminal();
    }

    boolean isInterrupted() {
        return interruption.isRequested();
    }

    /** Whether the user has interrupted, or this process must give way to one that can use the GPU. */
    boolean mustEnd() {
        return isInterrupted() || LostDevices.exist();
    }

    /** Says what this command wants, and waits until the log has it, since until then its runs show as interrupted. */
    Presence want(List<String> wants, Devices devices) {
        // On a cluster, a command that names no device leaves its runs to any worker.
        Presence command = new Presence(
                workspace.log(),
                Role.COMMAND,
                wants,
                devices.named() || workspace.isEmbedded() ? devices.names() : List.of());
        Workers workers = live.state().workers();
        live.await(() -> isInterrupted() || workers.isAlive(command.id(), workers.now()));
        return command;
    }

    /** Reports on some runs until a condition holds or this sitting must end. */
    void follow(Supplier<List<Run>> runs, BooleanSupplier isOver) {
        // Starting the services takes seconds, in which the heartbeats that were last read grow old.
        live.catchUp();
        do {
            poll(runs.get());
            report(runs.get());
        } while (!mustEnd() && !isOver.getAsBoolean());
    }

    /** Gives the evaluators that no run waits for a moment to catch up. */
    void awaitStragglers(List<Run> runs) {
        List<EvaluatorId> evaluators = Stream.concat(
                        Stream.of(DynamicsService.ID),
                        Plugins.evaluators().stream().map(Pipeline::idOf))
                .toList();
        long deadline = System.nanoTime() + STRAGGLERS.toNanos();
        live.await(() -> isInterrupted()
                || System.nanoTime() > deadline
                || runs.stream()
                        .allMatch(run -> evaluators.stream()
                                .allMatch(one -> live.coverage(run, one).lag() == 0)));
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
        resources.close();
    }
}
