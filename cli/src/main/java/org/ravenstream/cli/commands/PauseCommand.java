package org.ravenstream.cli.commands;

import java.io.IOException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "pause",
        description = "Stop a run or a sweep where it is. Its own command resumes it.",
        footer = "%nExample: raven pause demo")
public final class PauseCommand extends TerminalCommand {
    @Parameters(paramLabel = "RUN", description = "A run's name, or a sweep's.")
    String name = "";

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        options.requireRuns();
        try (Lab lab = options.openLab(terminal::note)) {
            RunGroup group = lab.group(name);
            group.pause();
            group.states().forEach(terminal::result);
        }
    }
}
