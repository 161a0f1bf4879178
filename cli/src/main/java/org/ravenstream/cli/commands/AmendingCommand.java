package org.ravenstream.cli.commands;

import java.io.IOException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Submission;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.view.LiveLog;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that changes one thing about a run. */
abstract class AmendingCommand extends TerminalCommand {
    @Parameters(index = "0", paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    /** Returns what to tell the user. */
    abstract String amend(Run run, Submission submission);

    @Override
    final int run(Terminal terminal) throws IOException {
        options.requireRuns();
        try (Workspace workspace = options.open(terminal);
                LiveLog live = new LiveLog(workspace.log())) {
            terminal.result(amend(live.named(name), new Submission(workspace, live, terminal)));
        }
        return CommandLine.ExitCode.OK;
    }
}
