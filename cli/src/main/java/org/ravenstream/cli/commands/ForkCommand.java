package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.plan.Checkpoints;
import org.ravenstream.cli.plan.ChoiceDataSettings;
import org.ravenstream.cli.plan.Lineage;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.schemas.events.Manifest;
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
    int run(Terminal terminal) throws IOException {
        options.workspace().requireRuns();
        List<Assignment> given = settings.assignments();
        return carryOut(
                terminal,
                submission -> {
                    Run from = submission.live().named(parent);
                    return submission.submit(List.of(Lineage.fork(
                            from,
                            checkpoint(from, submission.live()),
                            name,
                            ChoiceDataSettings.resolveName(
                                    from.request().getModel(),
                                    given,
                                    submission.live().state().datasets()::imported))));
                },
                List.of());
    }

    /** A fork that is resumed has its own copy, whatever has become of its parent's checkpoint. */
    private Manifest checkpoint(Run from, LiveLog live) {
        return live.state()
                .runs()
                .named(name)
                .map(fork -> fork.request().getOrigin())
                .filter(origin -> origin.getRun().equals(from.id())
                        && (step == null || step.equals(String.valueOf(origin.getStep()))))
                .map(origin -> from.checkpoints().get(origin.getStep()))
                .orElseGet(() -> Checkpoints.stored(from, Objects.requireNonNullElse(step, "last")));
    }
}
