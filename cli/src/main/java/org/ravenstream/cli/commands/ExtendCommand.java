package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import org.ravenstream.cli.plan.Lineage;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Submission;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.InvalidInputException;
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
    int run(Terminal terminal) throws IOException {
        Assignment end = new Assignment(TrainingSettings.STEPS.key(), steps, "--steps");
        long last = Assignment.read(TrainingSettings.STEPS, steps, "--steps");
        options.workspace().requireRuns();
        return carryOut(
                terminal,
                submission -> {
                    Run run = submission.live().named(name);
                    if (run.isImported() || run.isThinned(run.steps())) {
                        throw new InvalidInputException("'" + name
                                + (run.isImported()
                                        ? "' is trained elsewhere; use raven fork"
                                        : "' has no weights; restore it from an archive with them"));
                    }
                    if (last < run.steps()) {
                        throw new InvalidInputException("--steps: '" + name + "' already ends at step " + run.steps()
                                + "; give more than that");
                    }
                    if (last > run.steps()) {
                        extend(run, end, submission);
                    }
                    return List.of(submission.resume(run));
                },
                List.of());
    }

    private static void extend(Run run, Assignment end, Submission submission) {
        if (!run.isTrained()) {
            throw new InvalidInputException("'" + run.name() + "' has not reached step " + run.steps()
                    + " yet; let it finish, or use raven fork");
        }
        submission.publish(Lineage.extension(run, end));
        if (new Settings(run.request().getSettings()).get(TrainingSettings.DECAY_SHARE) > 0) {
            submission
                    .terminal()
                    .note(run.name() + ": its learning rate had decayed, and now follows the schedule of a run of "
                            + run.steps() + " steps");
        }
    }
}
