package org.ravenstream.cli.commands;

import org.ravenstream.lab.RunHandle;
import picocli.CommandLine.Command;

@Command(
        name = "pause",
        description = "Stop a run's training and sampling where they are. Its own command resumes it.",
        footer = "%nExample: raven pause demo")
public final class PauseCommand extends AmendingCommand {
    @Override
    String amend(RunHandle run) {
        run.pause();
        run.awaitSaved();
        return run.view().describe();
    }
}
