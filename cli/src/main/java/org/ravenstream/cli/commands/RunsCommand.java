package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ravenstream.cli.view.LiveLog;
import org.ravenstream.cli.view.RunStatus;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.state.Run;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "runs", description = "List the runs and where they stand.", footer = "%nExample: raven runs --json")
public final class RunsCommand extends TerminalCommand {
    /** An element of the JSON array. */
    record Listed(
            String name,
            String id,
            String model,
            String state,
            String detail,
            long step,
            long steps,
            List<Long> checkpoints,
            long resumedFromStep,
            Map<String, String> settings) {}

    @Option(names = "--json", description = "Print a JSON array.")
    boolean json;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        List<Listed> runs = options.isUnused() ? List.of() : list(terminal);
        if (json) {
            terminal.json(runs);
        } else if (runs.isEmpty()) {
            terminal.note("There are no runs yet. Start one with raven demo.");
        } else {
            List<List<String>> rows =
                    new ArrayList<>(List.of(List.of("name", "model", "state", "step", "checkpoints")));
            runs.forEach(run -> rows.add(List.of(
                    run.name(),
                    run.model(),
                    run.state(),
                    run.step() + "/" + run.steps(),
                    String.valueOf(run.checkpoints().size()))));
            terminal.table(rows);
            runs.stream()
                    .filter(run -> !run.detail().isEmpty())
                    .forEach(run -> terminal.result(run.name() + ": " + run.detail()));
        }
        return CommandLine.ExitCode.OK;
    }

    private List<Listed> list(Terminal terminal) throws IOException {
        try (Workspace workspace = options.open(terminal);
                LiveLog live = new LiveLog(workspace.log())) {
            return live.runs().stream()
                    .map(run -> describe(run, live.status(run)))
                    .toList();
        }
    }

    private static Listed describe(Run run, RunStatus status) {
        return new Listed(
                run.name(),
                run.id(),
                run.request().getModel(),
                status.state().label(),
                status.detail(),
                status.step(),
                run.steps(),
                List.copyOf(run.checkpoints().keySet()),
                run.resumedFromStep(),
                new TreeMap<>(run.request().getSettings()));
    }
}
