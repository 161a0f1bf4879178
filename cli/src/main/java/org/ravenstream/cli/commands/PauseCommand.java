package org.ravenstream.cli.commands;

import java.util.List;
import org.ravenstream.cli.wiring.Submission;
import org.ravenstream.eventlog.state.Run;
import picocli.CommandLine.Command;

@Command(
        name = "pause",
        description = "Stop a run's training and sampling where they are. Its own command resumes it.",
        footer = "%nExample: raven pause demo")
public final class PauseCommand extends AmendingCommand {
    @Override
    String amend(Run run, Submission submission) {
        submission.pause(List.of(run));
        submission.awaitSaved(List.of(run));
        return submission.live().view(run).describe();
    }
}
