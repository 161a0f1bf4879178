package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.ravenstream.cli.plan.RunPlan;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.models.Models;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "train",
        description = "Train a model and evaluate its checkpoints. The same command resumes the run.",
        footer = "%nExample: raven train --name scarce --model set-model --per-rule 400 --set width=96 --exit")
public final class TrainCommand extends TrainingCommand {
    @Option(names = "--name", required = true, paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Option(
            names = "--model",
            required = true,
            paramLabel = "MODEL",
            completionCandidates = ModelNames.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String model = "";

    @Mixin
    SettingOptions settings = new SettingOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        RunPlan plan = RunPlan.of(name, model.toLowerCase(Locale.ROOT), settings.assignments());
        return carryOut(terminal, submission -> submission.submit(List.of(plan)), List.of());
    }

    static final class ModelNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Models.names().iterator();
        }
    }
}
