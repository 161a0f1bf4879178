package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.FigureStream;
import org.ravenstream.cli.view.LiveLog;
import org.ravenstream.cli.view.ProgressLines;
import org.ravenstream.cli.view.RunStatus;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.OutageMonitor;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "watch",
        description = "Print the newest figures, then each figure as it changes.",
        footer = "%nExample: raven watch demo --json")
public final class WatchCommand extends TerminalCommand {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: every run.")
    @Nullable
    String name;

    @Option(names = "--json", description = "Print every figure as a line of JSON.")
    boolean json;

    @Option(names = "--by-rule", description = "Include the figures of single rules in plain lines.")
    boolean byRule;

    @Option(names = "--exit", description = "Stop when no watched run is being worked on; with 0 if all finished.")
    boolean exit;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        if (name != null || exit) {
            options.requireRuns();
        }
        try (Workspace workspace = options.open(terminal);
                OutageMonitor monitor = new OutageMonitor(workspace.log());
                LiveLog live = new LiveLog(workspace.log())) {
            FigureStream figures = new FigureStream(terminal, json, byRule);
            ProgressLines progress = new ProgressLines(terminal);
            List<Run> named = name == null ? List.of() : List.of(live.named(name));
            Supplier<List<Run>> watched = name == null ? live::runs : () -> named;
            watched.get()
                    .forEach(run -> newest(live.results().metrics(run)).forEach(metrics -> figures.show(run, metrics)));
            while (!terminal.isOutputClosed()) {
                List<Run> runs = watched.get();
                live.poll((run, metrics) -> {
                    if (name == null || runs.contains(run)) {
                        figures.show(run, metrics);
                    }
                });
                List<RunStatus.State> states = progress.update(runs, live);
                if (exit && states.stream().noneMatch(RunStatus.State::isActive)) {
                    return states.stream().allMatch(RunStatus.State.FINISHED::equals)
                            ? CommandLine.ExitCode.OK
                            : CommandLine.ExitCode.SOFTWARE;
                }
            }
            return CommandLine.ExitCode.OK;
        }
    }

    /** Of records in step order, the last of each recipe and evaluator, and the means. */
    private static Collection<Metrics> newest(List<Metrics> all) {
        Map<String, Metrics> newest = new LinkedHashMap<>();
        all.forEach(metrics -> newest.put(
                Topics.key(metrics.getRecipe(), metrics.getEvaluator(), metrics.getMean() != null), metrics));
        return newest.values();
    }
}
