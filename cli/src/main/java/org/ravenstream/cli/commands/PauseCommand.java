package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import org.ravenstream.cli.view.LiveLog;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Submission;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.state.Run;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "pause",
        description = "Stop a run's training and sampling where they are. Its own command resumes it.",
        footer = "%nExample: raven pause demo")
public final class PauseCommand extends TerminalCommand {
    @Parameters(paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        options.requireRuns();
        try (Workspace workspace = options.open(terminal);
                LiveLog live = new LiveLog(workspace.log())) {
            Run run = live.named(name);
            Submission submission = new Submission(workspace, live, terminal);
            submission.pause(List.of(run));
            submission.awaitSaved(List.of(run));
            terminal.result(live.status(run).describe(run));
        }
        return CommandLine.ExitCode.OK;
    }
}
