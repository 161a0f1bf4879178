package org.ravenstream.cli.commands;

import java.io.IOException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.Driver;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "up",
        description = "Run all services, and carry on with every run that is not paused.",
        footer = "%nExample: raven up --data experiments")
public final class UpCommand extends TerminalCommand {
    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions workspace = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        new Driver(workspace, terminal).serveAll(hardware.open(terminal::note));
        return CommandLine.ExitCode.OK;
    }
}
