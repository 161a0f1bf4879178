package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.eventlog.view.Formats;
import org.ravenstream.eventlog.view.LiveLog;
import org.ravenstream.eventlog.view.RunStatus;
import org.ravenstream.exchange.archive.ArchiveWriter;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "archive",
        description = "Write a run to one file, which raven restore opens anywhere.",
        footer = "%nExample: raven archive demo --out demo.zip --no-weights")
public final class ArchiveCommand extends TerminalCommand {
    @Parameters(paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Option(names = "--out", paramLabel = "FILE.zip", description = "The file to write. Default: RUN.raven.zip")
    @Nullable
    Path out;

    @Option(
            names = "--no-weights",
            description = "Leave the checkpoints out. The run can then be read, but not sampled.")
    boolean noWeights;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        Path file = out != null ? out : Path.of(name.replaceAll("^\\W|[^\\w.=-]", "_") + ".raven.zip");
        checkOutput("--out", file, ".zip");
        options.requireRuns();
        try (Workspace workspace = options.open(terminal);
                LiveLog live = new LiveLog(workspace.log())) {
            Run run = live.named(name);
            RunStatus.State state = live.status(run).state();
            if (state.isActive()) {
                throw new InvalidInputException("'" + name + "' is " + state.label() + "; let it finish, or pause it");
            }
            if (noWeights && (!run.isTrained() || live.evaluation(run).openJobs() > 0)) {
                throw new InvalidInputException(
                        "--no-weights: '" + name + "' needs them to finish; resume it first, or keep them");
            }
            ArchiveWriter.write(
                    workspace.log(), run.id(), noWeights ? Optional.empty() : Optional.of(workspace.openStore()), file);
        }
        terminal.note("Wrote " + name + " to " + file + ", " + Formats.bytes(Files.size(file)));
        return CommandLine.ExitCode.OK;
    }
}
