package org.ravenstream.cli.commands;

import java.io.IOException;
import org.ravenstream.lab.RunHandle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rename", description = "Give a run another name.", footer = "%nExample: raven rename demo baseline")
public final class RenameCommand extends AmendingCommand {
    @Parameters(index = "1", paramLabel = "NEW", description = "Its new name.")
    String newName = "";

    @Override
    String amend(RunHandle run) throws IOException {
        run.rename(newName);
        return name + " is now " + newName;
    }
}
