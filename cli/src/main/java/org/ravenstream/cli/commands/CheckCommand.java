package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.check.CheckReport;
import org.ravenstream.cli.check.TrainingFile;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.rules.RuleSet;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Score the matrices of a .npy file in any layout. Needs no broker.",
        footer = "%nExample: raven check samples.npy --against train.npy --json")
public final class CheckCommand extends TerminalCommand {
    @Parameters(paramLabel = "FILE", description = "The matrices to score.")
    Path file = Path.of("");

    @Option(names = "--against", paramLabel = "FILE", description = "Also count copies of these training matrices.")
    @Nullable
    Path against;

    @Option(
            names = "--held-out",
            paramLabel = "LIST",
            description = "The rules to leave out of a rows-by-rule --against file, or none. Default: 1,16,20,34,37")
    @Nullable
    String heldOut;

    @Option(names = "--json", description = "Print the counts as JSON.")
    boolean json;

    @Override
    int run(Terminal terminal) throws IOException {
        Optional<RuleSet> leftOut = Optional.ofNullable(heldOut).map(RuleSet::parse);
        if (against == null && leftOut.isPresent()) {
            throw new InvalidInputException("--held-out applies to the --against file; give one, or leave it out");
        }
        MatrixFile matrices = MatrixFile.open(file);
        CheckReport report = new CheckReport(
                matrices, against == null ? Optional.empty() : Optional.of(TrainingFile.open(against, leftOut)));
        if (json) {
            terminal.json(report.toJson());
        } else {
            report.print(terminal);
        }
        return CommandLine.ExitCode.OK;
    }
}
