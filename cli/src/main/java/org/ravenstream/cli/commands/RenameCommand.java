package org.ravenstream.cli.commands;

import org.ravenstream.cli.plan.RunPlan;
import org.ravenstream.cli.wiring.Submission;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.RunEvents;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rename", description = "Give a run another name.", footer = "%nExample: raven rename demo baseline")
public final class RenameCommand extends AmendingCommand {
    @Parameters(index = "1", paramLabel = "NEW", description = "Its new name.")
    String newName = "";

    @Override
    String amend(Run run, Submission submission) {
        RunPlan.checkName(newName);
        submission.publish(RunEvents.renamed(run.id(), newName));
        if (!run.name().equals(newName)) {
            throw new InvalidInputException("there is a run '" + newName + "' already; give another name");
        }
        return name + " is now " + newName;
    }
}
