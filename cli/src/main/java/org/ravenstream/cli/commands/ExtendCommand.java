package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.TrainingSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "extend",
        description = "Train a finished run further.",
        footer = "%nExample: raven extend demo --steps 6000 --exit")
public final class ExtendCommand extends TrainingCommand {
    @Parameters(paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Option(names = "--steps", required = true, paramLabel = "N", description = "The step at which it now ends.")
    String steps = "";

    @Override
    void run(Terminal terminal) throws IOException {
        Assignment end = new Assignment(TrainingSettings.STEPS.key(), steps, "--steps");
        Assignment.read(TrainingSettings.STEPS, steps, "--steps");
        options.workspace().requireRuns();
        carryOut(terminal, lab -> List.of(lab.run(name).extend(end)), List.of());
    }
}
