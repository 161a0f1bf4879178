package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Driver;
import org.ravenstream.exchange.puzzles.PuzzleSelection;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunHandle;
import org.ravenstream.lab.RunImport;
import org.ravenstream.lab.plan.ChoiceDataSettings;
import org.ravenstream.lab.plan.OwnTrainingSet;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "import",
        description = "Score a model that is trained elsewhere, or take in a dataset. Run it again to carry on.",
        footer = "%nExample: raven import --name mine --samples out/samples --loss out/loss.csv --follow")
public final class ImportCommand extends TrainingCommand {
    private static final List<String> RUN_FLAGS =
            List.of("--model", "--train", "--per-rule", "--rules", "--held-out", "--seed", "--set", "--detach");
    private static final Map<String, String> KEY_OF_FLAG =
            Map.of("--per-rule", "per-rule", "--rules", "rules", "--held-out", "held-out", "--seed", "seed");

    @Option(
            names = "--name",
            paramLabel = "NAME",
            order = 0,
            description = "The run's name, or the dataset's, which by default is its path's.")
    String name = "";

    @Mixin
    ImportSources sources = new ImportSources();

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            completionCandidates = ModelNames.class,
            order = 10,
            description = "The preset that --checkpoints fit, or else any label. Default: external")
    @Nullable
    String model;

    @Option(
            names = "--train",
            paramLabel = "FILE",
            order = 11,
            description = "What it was trained on. Default: the generated training split.")
    @Nullable
    Path train;

    @Option(names = "--per-rule", paramLabel = "N", order = 12, description = "Of that generated split. Default: 4000")
    @Nullable
    String perRule;

    @Option(
            names = "--rules",
            paramLabel = "LIST",
            order = 13,
            description = "The dataset's rules: ids, ranges, families or attributes. Default: all")
    @Nullable
    String rules;

    @Option(
            names = "--held-out",
            paramLabel = "LIST",
            order = 13,
            description = "Those of them that are not trained, or none. Default: 1,16,20,34,37")
    @Nullable
    String heldOut;

    @Option(
            names = "--seed",
            paramLabel = "S",
            order = 14,
            description = "The seed of its training; the dataset's is --set data.seed. Default: 0")
    @Nullable
    String seed;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            order = 15,
            description = "A setting of the dataset or the preset.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Mixin
    DatasetOptions dataset = new DatasetOptions();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        if (dataset.path == null) {
            importRun(terminal);
        } else {
            importDataset(terminal);
        }
    }

    private void importDataset(Terminal terminal) throws IOException {
        refuse(
                Streams.concat(flagsOf("sources"), flagsOf("reading"), RUN_FLAGS.stream()),
                "applies to a run, not to --dataset");
        PuzzleSelection selection = dataset.selection();
        String label = name.isEmpty() ? selection.source().usualName().strip() : name.strip();
        RunPlan.checkName(label);
        if (label.equals(ChoiceDataSettings.GENERATED)) {
            throw new InvalidInputException(
                    "the name '" + label + "' stands for generated puzzles; give another --name");
        }
        failUnless(new DatasetImportView(options.workspace(), terminal).run(selection, label));
    }

    private void importRun(Terminal terminal) throws IOException {
        refuse(flagsOf("dataset"), "applies only to --dataset");
        if (name.isEmpty()) {
            throw new InvalidInputException(
                    "give --name for a run that is trained elsewhere, or --dataset for puzzles to train on");
        }
        RunPlan.checkName(name);
        sources.files(reading.hints()).check();
        List<Assignment> given = new ArrayList<>();
        settings.forEach((key, value) -> given.add(new Assignment(key, value, "--set " + key)));
        given.addAll(assignments(KEY_OF_FLAG));
        Import request = new Import(
                given,
                train == null
                        ? Optional.empty()
                        : Optional.of(OwnTrainingSet.read(train, reading.trainingHints(), given)));
        exit = true;
        carryOut(terminal, request, List.of());
    }

    private final class Import implements Driver.Errand {
        private final List<Assignment> given;
        private final Optional<OwnTrainingSet> trainingSet;
        private @Nullable RunImport started;

        Import(List<Assignment> given, Optional<OwnTrainingSet> trainingSet) {
            this.given = given;
            this.trainingSet = trainingSet;
        }

        @Override
        public List<RunHandle> submit(Lab lab) throws IOException {
            started =
                    lab.importRun(name, Optional.ofNullable(model), given, trainingSet, sources.files(reading.hints()));
            return List.of(new RunHandle(lab, started.run()));
        }

        @Override
        public void feed(BooleanSupplier readOn) throws IOException {
            exitWith(
                    switch (requireNonNull(started).feed(readOn)) {
                        case WHOLE -> CommandLine.ExitCode.OK;
                        case SOME_FILES_REFUSED -> CommandLine.ExitCode.USAGE;
                        case STOPPED_EARLY -> CommandLine.ExitCode.SOFTWARE;
                    });
        }
    }
}
