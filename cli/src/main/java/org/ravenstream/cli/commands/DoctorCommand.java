package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.lab.Checkup;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.tensor.Device;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Check Java, libtorch, the GPU, the disk, the store, the broker and the registry.",
        footer = "%nExample: raven doctor --properties cluster.properties")
public final class DoctorCommand extends TerminalCommand {
    /** Returns what it found, or throws with the cause. */
    private interface Check {
        String perform() throws IOException;
    }

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        Optional<LogConfig> cluster = options.cluster();
        Check libtorch = openDevices(terminal);
        List<Boolean> passed = new ArrayList<>();
        passed.add(report(terminal, "java", Checkup::java, "; set RAVEN_JAVA_OPTS=-Xmx1g or more"));
        passed.add(report(terminal, "gpu", Checkup::gpus, "; check nvidia-smi"));
        passed.add(report(terminal, "libtorch", libtorch, ""));
        passed.add(report(
                terminal,
                "disk",
                () -> Checkup.disk(options.dataPath()),
                "; free some space, or give --data a directory elsewhere"));
        passed.add(report(
                terminal,
                "store",
                () -> Checkup.store(options.storePath()),
                "; give --store a writable directory that all hosts share"));
        passed.add(report(terminal, "broker", () -> ofLog(cluster, terminal, Checkup::broker), ""));
        passed.add(report(terminal, "registry", () -> ofLog(cluster, terminal, Checkup::registry), ""));
        return passed.contains(false) ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }

    /** The cure is empty where the failure's own message has one. */
    private static boolean report(Terminal terminal, String name, Check check, String cure) {
        try {
            terminal.result(String.format(Locale.ROOT, "ok      %-9s %s", name, check.perform()));
            return true;
        } catch (IOException | RuntimeException | LinkageError e) {
            terminal.result(String.format(Locale.ROOT, "FAILED  %-9s %s%s", name, Reasons.of(e), cure));
            return false;
        }
    }

    /** Opens the devices at once, since that may start the command again, and keeps the outcome for its turn. */
    private Check openDevices(Terminal terminal) {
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
