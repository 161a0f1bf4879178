package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.check.Check;
import org.ravenstream.lab.check.CopyReport;
import org.ravenstream.lab.check.Section;
import org.ravenstream.lab.export.OutputFiles;
import org.ravenstream.lab.plan.DatasetSettings;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.AnswerFile;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.files.TrainingFile;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Score the matrices of a .npy, .npz, .safetensors or .pt file in any layout. Needs no broker.",
        footer = "%nExample: raven check samples.pt --against train.npy --control --per-sample samples.csv")
public final class CheckCommand extends TerminalCommand {
    private static final Map<String, String> KEY_OF_FLAG =
            Map.of("--data-seed", "data.seed", "--held-out", "held-out", "--test-per-rule", "data.test-per-rule");

    /** What an option holds if it is given with no file. */
    private static final Path NO_FILE = Path.of("");

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The matrices to score.")
    @Nullable
    Path file;

    @Option(names = "--against", paramLabel = "FILE", description = "Also count copies of these training matrices.")
    @Nullable
    Path against;

    @Option(
            names = "--control",
            arity = "0..1",
            paramLabel = "FILE",
            description = "Count the same in matrices that the model never saw. Default: as many generated ones.")
    @Nullable
    Path control;

    @Option(
            names = "--completions",
            arity = "0..1",
            paramLabel = "FILE",
            description = "Score answers to the test split: this file, or else the first.")
    @Nullable
    Path completions;

    @Option(names = "--particles", paramLabel = "N", description = "Adjacent answers to each puzzle. Default: 1")
    int particles = 1;

    @Option(names = "--per-sample", paramLabel = "FILE.csv", description = "Write each matrix's rules and copy flags.")
    @Nullable
    Path perSample;

    @Option(
            names = "--held-out",
            paramLabel = "LIST",
            description = "The rules that it was not trained on, or none. Default: 1,16,20,34,37")
    @Nullable
    String heldOut;

    @Option(
            names = "--data-seed",
            paramLabel = "S",
            description = "Of the test split and a generated control. Default: 0")
    @Nullable
    String seed;

    @Option(names = "--test-per-rule", paramLabel = "N", description = "The test split's puzzles a rule. Default: 50")
    @Nullable
    String testPerRule;

    @Option(names = "--json", description = "Print the counts as JSON.")
    boolean json;

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        Optional<Path> samples = Optional.ofNullable(file).filter(unused -> !NO_FILE.equals(completions));
        Optional<Path> answers = Optional.ofNullable(NO_FILE.equals(completions) ? file : completions);
        checkUsage(samples.isPresent(), answers.isPresent());
        MatrixSpec dataset =
                DatasetSettings.matrices(Settings.resolve(DatasetSettings.OF_MATRICES, assignments(KEY_OF_FLAG)));
        Optional<MatrixFile> matrices =
                samples.isPresent() ? Optional.of(MatrixFile.open(samples.get(), reading.hints())) : Optional.empty();
        Optional<AnswerFile> answered = answers.isPresent()
                ? Optional.of(new AnswerFile(answers.get(), reading.hints(), dataset, particles))
                : Optional.empty();
        List<String> taken = new ArrayList<>();
        matrices.ifPresent(read -> taken.add(samples.orElseThrow() + ": took " + read.describe()));
        answered.ifPresent(read -> taken.add(answers.orElseThrow() + ": took " + read.describe()));
        Check check = new Check(
                matrices,
                against != null ? Optional.of(copies(against, dataset, taken)) : Optional.empty(),
                answered,
                dataset.heldOut());
        List<Section> sections = new ArrayList<>();
        if (perSample == null) {
            sections.addAll(check.run());
        } else {
            AtomicFile.write(perSample, out -> sections.addAll(check.run(out)));
        }
        taken.forEach(terminal::note);
        show(sections, terminal);
    }

    private void checkUsage(boolean hasSamples, boolean hasAnswers) {
        if (!hasSamples && !hasAnswers) {
            throw new InvalidInputException("nothing to score; give a FILE, before any --control");
        }
        if (against != null && !hasSamples) {
            throw new InvalidInputException("--against counts copies among samples, not answers; leave it out");
        }
        if (control != null && against == null) {
            throw new InvalidInputException("--control is compared with the training set; give that to --against");
        }
        if (heldOut != null && against == null && !hasAnswers) {
            throw new InvalidInputException(
                    "--held-out applies to --against and --completions; give one, or leave it out");
        }
        Assignment.read(Completion.PARTICLES, particles, "--particles");
        if (perSample != null) {
            OutputFiles.check("--per-sample", perSample, ".csv");
        }
    }

    private CopyReport copies(Path training, MatrixSpec dataset, List<String> taken) throws IOException {
        Optional<RuleSet> given = Optional.ofNullable(heldOut).map(unused -> dataset.heldOut());
        TrainingFile trained = TrainingFile.open(training, reading.trainingHints(), given);
        taken.add(training + ": took " + trained.description());
        if (given.isPresent() || NO_FILE.equals(control)) {
            trained.checkHoldsOut(dataset.heldOut());
        }
        if (control == null) {
            return new CopyReport(trained, Optional.empty());
        }
        MatrixSpec asLarge = new MatrixSpec(dataset.seed(), trained.perRule(dataset.heldOut()), dataset.heldOut(), 1);
        return new CopyReport(
                trained,
                Optional.of(
                        NO_FILE.equals(control)
                                ? asLarge.matrices(Split.CONTROL).toList()
                                : TrainingFile.open(control, reading.trainingHints(), given)
                                        .matrices()));
    }

    private void show(List<Section> sections, Terminal terminal) {
        if (json) {
            Map<String, Object> counts = new LinkedHashMap<>();
            sections.forEach(section -> section.putInto(counts));
            terminal.json(counts);
            return;
        }
        sections.get(0).print(terminal);
        sections.stream().skip(1).forEach(section -> {
            terminal.result("");
            section.print(terminal);
        });
    }
}
