package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.lab.Checkup;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.tensor.Device;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Check Java, libtorch, the GPU, the disk, the store, the broker and the registry.",
        footer = "%nExample: raven doctor --properties cluster.properties")
public final class DoctorCommand extends TerminalCommand {

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        Optional<LogConfig> cluster = options.cluster();
        IOSupplier<String> libtorch = openDevices(terminal);

        report(terminal, "java", Checkup::java, "; set RAVEN_JAVA_OPTS=-Xmx1g or more");
        report(terminal, "gpu", Checkup::gpus, "; check nvidia-smi");
        report(terminal, "libtorch", libtorch, "");
        report(
                terminal,
                "disk",
                () -> Checkup.disk(options.dataPath()),
                "; free some space, or give --data a directory elsewhere");
        report(
                terminal,
                "store",
                () -> Checkup.store(options.storePath()),
                "; give --store a writable directory that all hosts share");
        report(terminal, "broker", () -> ofLog(cluster, terminal, Checkup::broker), "");
        report(terminal, "registry", () -> ofLog(cluster, terminal, Checkup::registry), "");
    }

    /** The cure is empty where the failure's own message has one. */
    private void report(Terminal terminal, String name, IOSupplier<String> check, String cure) {
        try {
            terminal.result(String.format(Locale.ROOT, "ok      %-9s %s", name, check.get()));

        } catch (IOException | RuntimeException | LinkageError e) {
            terminal.result(String.format(Locale.ROOT, "FAILED  %-9s %s%s", name, Reasons.of(e), cure));
            failUnless(false);
        }
    }

    /** Opens the devices at once, since that may start the command again, and keeps the outcome for its turn. */
    private IOSupplier<String> openDevices(Terminal terminal) {
        try {
            List<Device> devices = hardware.open(terminal::note).all();
            return () -> Checkup.libtorch(devices, hardware.python());
        } catch (IOException | RuntimeException | LinkageError e) {
            return () -> {
                throw e;
            };
        }
    }

    private String ofLog(Optional<LogConfig> cluster, Terminal terminal, Function<LogConfig, String> check)
            throws IOException {
        if (cluster.isPresent()) {
            return check.apply(cluster.get());
        }
        try (Workspace workspace = options.open(terminal)) {
            return check.apply(workspace.log().config()) + " (embedded)";
        }
    }
}
