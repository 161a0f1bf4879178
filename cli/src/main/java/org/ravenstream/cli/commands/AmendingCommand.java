package org.ravenstream.cli.commands;

import java.io.IOException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunHandle;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that changes one thing about a run. */
abstract class AmendingCommand extends TerminalCommand {
    @Parameters(index = "0", paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    /** Returns what to tell the user. */
    abstract String amend(RunHandle run) throws IOException;

    @Override
    final void run(Terminal terminal) throws IOException {
        options.requireRuns();
        try (Lab lab = options.openLab(terminal::note)) {
            terminal.result(amend(lab.run(name)));
        }
    }
}
