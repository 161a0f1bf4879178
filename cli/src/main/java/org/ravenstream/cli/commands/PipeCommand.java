package org.ravenstream.cli.commands;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.notebook.PythonServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "pipe",
        description = "Answer the Python package, which starts this itself.",
        footer = "%nExample: raven pipe --data .raven")
public final class PipeCommand extends TerminalCommand {
    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        // Loading a PyTorch may start this command again, which would lose a call that was under way.
        Optional<Devices> early =
                hardware.python().isPresent() ? Optional.of(hardware.open(terminal::note)) : Optional.empty();
        new PythonServer(
                        System.in,
                        new FileOutputStream(FileDescriptor.out),
                        options::openLabLeavingNothing,
                        () -> early.isPresent() ? early.get() : hardware.open(terminal::note))
                .serve();
    }
}
