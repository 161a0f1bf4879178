package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.plan.Request;
import org.ravenstream.lab.plan.RunPlan;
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

    @Option(
            names = "--train",
            paramLabel = "FILE",
            order = 19,
            description = "Train on these matrices, not on generated ones.")
    @Nullable
    Path train;

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        RunPlan plan = new Request(
                        name,
                        model,
                        settings.assignments(),
                        settings.recipes,
                        Optional.ofNullable(train),
                        reading.trainingHints())
                .plan(options.workspace().importedDatasets());
        carryOut(terminal, lab -> List.of(lab.submit(plan)), List.of());
    }
}
