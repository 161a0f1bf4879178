package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.plan.ChoiceDataSettings;
import org.ravenstream.lab.plan.OwnTrainingSet;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.models.Models;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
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
    int run(Terminal terminal) throws IOException {
        String preset = model.toLowerCase(Locale.ROOT);
        if (train != null && Models.domain(preset) != Domain.MATRICES) {
            throw new InvalidInputException(
                    "--train: " + preset + " learns from pictures; use raven import --dataset, and then --dataset");
        }
        OwnTrainingSet own =
                OwnTrainingSet.read(Optional.ofNullable(train), reading.trainingHints(), settings.assignments());
        RunPlan plan = RunPlan.of(
                name,
                preset,
                ChoiceDataSettings.resolveName(
                        preset, own.settings(), options.workspace().importedDatasets()));
        return carryOut(terminal, lab -> List.of(lab.submit(plan, own)), List.of());
    }
}
