package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.models.settings.Assignment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fork",
        description = "Start a run from another's checkpoint, with that run's settings but for those given.",
        footer = "%nExample: raven fork demo --name slower --step 800 --set rate=0.002 --exit")
public final class ForkCommand extends TrainingCommand {
    @Parameters(paramLabel = "RUN", description = "The run to start from.")
    String parent = "";

    @Option(names = "--name", required = true, paramLabel = "NEW", description = "The fork's name.")
    String name = "";

    @Option(names = "--step", paramLabel = "N", description = "Which checkpoint. Default: last")
    @Nullable
    String step;

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        options.workspace().requireRuns();
        List<Assignment> given = settings.assignments();
        carryOut(
                terminal,
                lab -> List.of(lab.run(parent).fork(name, Optional.ofNullable(step), given, settings.recipes)),
                List.of());
    }
}
