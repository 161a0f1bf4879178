package org.ravenstream.cli.commands;

import java.io.IOException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Workspace;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.LogConfig;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "address",
        description = "Print the flags by which another program reaches the log.",
        footer = "%nExample: python3 evaluator.py $(raven address)")
public final class AddressCommand extends TerminalCommand {
    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        options.requireRuns();
        try (Workspace workspace = options.open(terminal)) {
            LogConfig config = workspace.log().config();
            terminal.result("--bootstrap " + config.bootstrap() + " --registry " + config.registry() + " --prefix "
                    + config.prefix());
        }
        return CommandLine.ExitCode.OK;
    }
}
