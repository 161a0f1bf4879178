package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.merge.Merge;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge",
        description = "Gather the runs of other data directories. Run it again to add what is new.",
        footer = "%nExample: raven merge study/* --data all")
public final class MergeCommand extends TerminalCommand {
    @Parameters(arity = "1..*", paramLabel = "DIR", description = "They are only read, and may be in use.")
    List<Path> sources = new ArrayList<>();

    @Option(names = "--no-weights", description = "Bring no checkpoint files.")
    boolean noWeights;

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        Merge merge = new Merge(sources, options.dataPath(), terminal::note);
        try (Lab lab = options.openLab(terminal::note)) {
            merge.into(lab, !noWeights, terminal::result);
        }
    }
}
