package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunGroup;
import org.ravenstream.lab.export.OutputFiles;
import org.ravenstream.runs.view.Formats;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "archive",
        description = "Write a run or a sweep to one file, which raven restore opens anywhere.",
        footer = "%nExample: raven archive demo --out demo.zip --no-weights")
public final class ArchiveCommand extends TerminalCommand {
    @Parameters(paramLabel = "RUN", description = "A run's name, or a sweep's.")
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
    void run(Terminal terminal) throws IOException {
        String stem = name.replaceFirst("/$", "").replaceAll("^\\W|[^\\w.=-]", "_");
        Path file = out != null ? out : Path.of(stem + ".raven.zip");
        OutputFiles.check("--out", file, ".zip");
        options.requireRuns();
        try (Lab lab = options.openLab(terminal::note)) {
            RunGroup group = lab.group(name);
            group.archive(file, !noWeights);
            terminal.note("Wrote " + group.describe() + " to " + file + ", " + Formats.bytes(Files.size(file)));
        }
    }
}
