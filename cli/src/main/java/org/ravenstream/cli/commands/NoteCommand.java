package org.ravenstream.cli.commands;

import org.ravenstream.cli.wiring.Submission;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.state.RunEvents;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "note",
        description = "Put a note on a run, in place of any other.",
        footer = "%nExample: raven note demo 'before the rate was tuned'")
public final class NoteCommand extends AmendingCommand {
    private static final int MAX_LENGTH = 2000;

    @Parameters(index = "1", paramLabel = "TEXT", description = "Up to " + MAX_LENGTH + " characters; '' for none.")
    String text = "";

    @Override
    String amend(Run run, Submission submission) {
        if (text.length() > MAX_LENGTH) {
            throw new InvalidInputException(
                    "this note has " + text.length() + " characters; give at most " + MAX_LENGTH);
        }
        submission.publish(RunEvents.noted(run.id(), text));
        return name + ": " + (text.isEmpty() ? "no note" : text);
    }
}
