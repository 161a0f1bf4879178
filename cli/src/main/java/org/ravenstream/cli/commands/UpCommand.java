package org.ravenstream.cli.commands;

import java.io.IOException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Driver;
import org.ravenstream.cli.wiring.WorkOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "up",
        description = "Run all services and the dashboard, and carry on with every run that is not paused.",
        footer = "%nExample: raven up --data experiments --port 8040")
public final class UpCommand extends TerminalCommand {
    @Mixin
    WorkOptions options = new WorkOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        new Driver(options, terminal).serveAll();
    }
}
