package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.Replayer;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.exchange.archive.ArchiveFile;
import org.ravenstream.lab.plan.RunPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Bring back a run or a sweep that raven archive wrote, and have its samples scored here.",
        footer = "%nExample: raven restore demo.raven.zip --data elsewhere")
public final class RestoreCommand extends TerminalCommand {
    @Parameters(paramLabel = "FILE", description = "The archive.")
    Path file = Path.of("");

    @Option(names = "--name", paramLabel = "RUN", description = "Its name here. Default: its own.")
    @Nullable
    String name;

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        ArchiveFile archive = ArchiveFile.open(file);
        String wanted = Objects.requireNonNullElse(name, archive.name());
        RunPlan.checkName(wanted);
        archive.runsUnder(wanted).keySet().forEach(RunPlan::checkName);
        failUnless(new Replayer(options, terminal).restore(archive, wanted, hardware));
    }
}
