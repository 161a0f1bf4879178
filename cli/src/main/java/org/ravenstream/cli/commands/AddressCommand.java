package org.ravenstream.cli.commands;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import java.io.IOException;
import java.nio.file.Path;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.lab.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "address",
        description = "Print the flags by which another program reaches the log.",
        footer = "%nExample: python3 consumer.py $(raven address)")
public final class AddressCommand extends TerminalCommand {
    /** A URL may keep characters that mean something to a shell. */
    private static final Escaper PERCENT = new PercentEscaper("/:%._-", false);

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        options.requireRuns();
        try (Workspace workspace = options.open(terminal)) {
            LogConfig config = workspace.log().config();
            terminal.result("--bootstrap " + config.bootstrap() + " --registry " + config.registry() + " --prefix "
                    + config.prefix()
                    + workspace
                            .credentials()
                            .map(file -> " --properties " + asOneWord(file))
                            .orElse(""));
        }
    }

    private static String asOneWord(Path file) {
        String path = file.toAbsolutePath().toString();
        return path.matches("[\\w/.@=+-]+") ? path : PERCENT.escape(file.toUri().toASCIIString());
    }
}
