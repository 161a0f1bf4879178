package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.exchange.puzzles.PuzzleSource;
import org.ravenstream.lab.FileAnswers;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.export.OutputFiles;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.puzzles.generator.Split;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "answer",
        description = "Have a run answer the eight-choice puzzles in your files, and count the right answers.",
        footer = "%nExample: raven answer pictures --dataset I-RAVEN.zip --split test")
public final class AnswerCommand extends TerminalCommand {
    @Parameters(paramLabel = "RUN", description = "A run of ARII or SRAN.")
    String name = "";

    @Option(
            names = "--dataset",
            required = true,
            paramLabel = "PATH",
            description = "RAVEN, I-RAVEN or PGM, as for import.")
    Path dataset = Path.of("");

    @Option(names = "--split", paramLabel = "NAME", description = "Only train, validation or test. Default: all three")
    @Nullable
    String split;

    @Option(
            names = "--step",
            paramLabel = "N",
            converter = StepConverter.class,
            description = "Which checkpoint. Default: last")
    @Nullable
    Long step;

    @Option(names = "--out", paramLabel = "FILE.csv", description = "Write each file's target and the choice.")
    @Nullable
    Path out;

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        List<Split> splits = split == null
                ? Split.OF_CHOICES
                : List.of(Assignment.read(Setting.choice("split", Split.OF_CHOICES, Split::label), split, "--split"));
        Optional.ofNullable(out).ifPresent(file -> OutputFiles.check("--out", file, ".csv"));
        PuzzleSource source = PuzzleSource.open(dataset);
        options.requireRuns();
        Device device = hardware.openOne(terminal::note);
        try (Lab lab = options.openLab(terminal::note)) {
            FileAnswers answers = FileAnswers.of(lab.run(name), Optional.ofNullable(step), source, splits, device);
            terminal.table(answers.table());
            if (out != null) {
                answers.write(out);
            }
        }
    }
}
