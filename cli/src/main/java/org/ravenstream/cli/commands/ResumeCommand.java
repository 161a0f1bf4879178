package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import org.ravenstream.cli.view.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "resume",
        description = "Carry on with a run or a sweep, and retry whatever failed, without repeating its settings.",
        footer = "%nExample: raven resume demo --exit")
public final class ResumeCommand extends TrainingCommand {
    @Parameters(paramLabel = "RUN", description = "A run's name, or a sweep's.")
    String name = "";

    @Override
    void run(Terminal terminal) throws IOException {
        options.workspace().requireRuns();
        carryOut(terminal, lab -> lab.group(name).resume(), List.of());
    }
}
