package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.FigureStream;
import org.ravenstream.cli.view.Reporter;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.view.Watcher;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.services.OutageMonitor;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "watch",
        description = "Follow runs: in a terminal as a live view, and piped as a line for each figure.",
        footer = "%nExample: raven watch demo --json")
public final class WatchCommand extends TerminalCommand {
    /** A history is played back in about this time, unless a pace is given. */
    private static final double PLAYBACK_SECONDS = 20;

    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: every run.")
    @Nullable
    String name;

    @Option(names = "--plain", description = "Print plain lines, even in a terminal.")
    boolean plain;

    @Option(names = "--json", description = "Print every figure as a line of JSON.")
    boolean json;

    @Option(names = "--by-rule", description = "Print plain lines, with the figures of single rules.")
    boolean byRule;

    @Option(names = "--exit", description = "Stop when no watched run is being worked on; with 0 if all finished.")
    boolean exit;

    @Option(names = "--replay", description = "Play the run's history back, and exit.")
    boolean replay;

    @Option(
            names = "--pace",
            paramLabel = "N",
            description = "Checkpoints a second for --replay. Default: 1 or more; piped, no waiting.")
    @Nullable
    Double pace;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        if (replay && name == null) {
            throw new InvalidInputException("--replay plays one run back; give its name");
        }
        if (pace != null && !(replay && pace > 0)) {
            throw new InvalidInputException("--pace: give a number above 0, with --replay");
        }
        if (name != null || exit) {
            options.requireRuns();
        }
        try (Workspace workspace = options.open(terminal);
                OutageMonitor monitor = new OutageMonitor(workspace.log());
                LiveLog live = new LiveLog(workspace.log());
                Reporter reporter = new Reporter(terminal, plain || json || byRule)) {
            Watcher watcher =
                    new Watcher(reporter, new FigureStream(reporter, json, byRule), new ShardFinder(workspace.log()));
            List<Run> named = name == null ? List.of() : List.of(live.named(name));
            if (replay) {
                RunView run = live.view(named.get(0));
                double usual = reporter.isLive()
                        ? Math.max(1, run.checkpoints().size() / PLAYBACK_SECONDS)
                        : Double.POSITIVE_INFINITY;
                watcher.playBack(run, Objects.requireNonNullElse(pace, usual));
                return;
            }
            failUnless(watcher.follow(live, name == null ? live::runs : () -> named, exit));
        }
    }
}
