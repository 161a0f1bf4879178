package org.ravenstream.cli.commands;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ravenstream.cli.view.EventJson;
import org.ravenstream.cli.view.LiveLog;
import org.ravenstream.cli.view.RunStatus;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.state.Run;
import picocli.CommandLine.Command;

@Command(name = "runs", description = "List the runs and where they stand.", footer = "%nExample: raven runs --json")
public final class RunsCommand extends ListingCommand<RunsCommand.Listed> {
    record Listed(
            String name,
            String id,
            String model,
            String dataset,
            String state,
            String detail,
            long step,
            long steps,
            List<Long> checkpoints,
            long resumedFromStep,
            Map<String, String> settings,
            List<Object> recipes) {}

    RunsCommand() {
        super(
                "There are no runs yet. Start one with raven demo.",
                "name",
                "model",
                "state",
                "step",
                "steps",
                "checkpoints",
                "detail");
    }

    @Override
    List<Listed> list(EventLog log) {
        try (LiveLog live = new LiveLog(log)) {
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
                run.request().getDataset(),
                status.state().label(),
                status.detail(),
                status.step(),
                run.steps(),
                List.copyOf(run.checkpoints().keySet()),
                run.resumedFromStep(),
                new TreeMap<>(run.request().getSettings()),
                run.plan().recipes().stream().map(EventJson::of).toList());
    }
}
