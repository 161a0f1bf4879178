package org.ravenstream.cli.commands;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.kafka.Cluster;
import org.ravenstream.eventlog.kafka.RegistryClient;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.runs.view.Formats;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = "Check Java, libtorch, the GPU, the disk, the store, the broker and the registry.",
        footer = "%nExample: raven doctor --properties cluster.properties")
public final class DoctorCommand extends TerminalCommand {
    /** Room for libtorch, the demo and Kafka's indexes. */
    private static final long NEEDED_BYTES = 1_000_000_000;

    private static final long NEEDED_HEAP_BYTES = 500_000_000;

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
        passed.add(report(terminal, "java", DoctorCommand::java, "; set RAVEN_JAVA_OPTS=-Xmx1g or more"));
        passed.add(report(terminal, "gpu", DoctorCommand::gpus, "; check nvidia-smi"));
        passed.add(report(terminal, "libtorch", libtorch, ""));
        passed.add(report(terminal, "disk", this::disk, "; free some space, or give --data a directory elsewhere"));
        passed.add(report(terminal, "store", this::store, "; give --store a writable directory that all hosts share"));
        if (cluster.isPresent()) {
            passed.add(report(terminal, "broker", () -> broker(cluster.get()), ""));
            passed.add(report(terminal, "registry", () -> registry(cluster.get()), ""));
        } else {
            passed.add(report(terminal, "broker", () -> embedded(terminal, DoctorCommand::broker), ""));
            passed.add(report(terminal, "registry", () -> embedded(terminal, DoctorCommand::registry), ""));
        }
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

    private static String java() {
        long heap = Runtime.getRuntime().maxMemory();
        checkState(heap >= NEEDED_HEAP_BYTES, "the heap is limited to %s", Formats.bytes(heap));
        return Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores, a heap of up to "
                + Formats.bytes(heap);
    }

    /** Opens the devices at once, since that may start the command again, and keeps the outcome for its turn. */
    private Check openDevices(Terminal terminal) {
        try {
            List<Device> devices = hardware.open(terminal::note).all();
            return () -> libtorch(devices);
        } catch (IOException | RuntimeException | LinkageError e) {
            return () -> {
                throw e;
            };
        }
    }

    private String libtorch(List<Device> devices) {
        try {
            DeviceOptions.check(Device.CPU);
        } catch (RuntimeException | LinkageError e) {
            String cure = "; make ~/.djl.ai writable or set DJL_CACHE_DIR, and build on this machine";
            throw new IllegalStateException(Reasons.of(e) + (hardware.python().isEmpty() ? cure : ""), e);
        }
        return Libtorch.version() + (Libtorch.hasCuda() ? " for CUDA" : " for the CPU")
                + hardware.python().map(python -> ", from " + python).orElse("")
                + "; computes on " + Joiner.on(", ").join(devices);
    }

    private static String gpus() {
        CudaDriver driver = CudaDriver.ask();
        checkState(
                driver.fault().isEmpty(),
                "NVIDIA's driver fails (%s)",
                driver.fault().orElse(""));
        return driver.gpus().isEmpty() ? "none found" : Joiner.on(", ").join(driver.gpus());
    }

    private String disk() throws IOException {
        Path existing = options.dataPath().toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        checkState(
                Files.isDirectory(existing) && Files.isWritable(existing), "%s is not a writable directory", existing);
        return enough(Files.getFileStore(existing).getUsableSpace()) + " for " + options.dataPath();
    }

    private String store() throws IOException {
        Path path = options.storePath().orElseThrow(() -> new IOException("none is given"));
        CheckpointStore store = DirectoryStore.open(path);
        String probe = "probe-" + UUID.randomUUID();
        store.read(store.put(probe, out -> out.write(0)), InputStream::read);
        store.delete(probe);
        return enough(store.freeBytes()) + " in " + path;
    }

    private static String enough(long free) {
        checkState(free >= NEEDED_BYTES, "only %s is free", Formats.bytes(free));
        return Formats.bytes(free) + " free";
    }

    private String embedded(Terminal terminal, Function<LogConfig, String> check) throws IOException {
        try (Workspace workspace = options.open(terminal)) {
            return check.apply(workspace.log().config()) + " (embedded)";
        }
    }

    private static String broker(LogConfig config) {
        try (Cluster cluster = new Cluster(config)) {
            return "cluster " + cluster.id() + " at " + config.bootstrap();
        }
    }

    private static String registry(LogConfig config) {
        new RegistryClient(config).checkReachable();
        return config.registry().toString();
    }
}
