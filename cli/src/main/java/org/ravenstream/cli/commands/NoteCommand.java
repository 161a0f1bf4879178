package org.ravenstream.cli.commands;

import org.ravenstream.lab.RunHandle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "note",
        description = "Put a note on a run, in place of any other.",
        footer = "%nExample: raven note demo 'before the rate was tuned'")
public final class NoteCommand extends AmendingCommand {

    @Parameters(
            index = "1",
            paramLabel = "TEXT",
            description = "Up to " + RunHandle.MAX_NOTE_LENGTH + " characters; '' for none.")
    String text = "";

    @Override
    String amend(RunHandle run) {
        run.note(text);
        return name + ": " + (text.isEmpty() ? "no note" : text);
    }
}
