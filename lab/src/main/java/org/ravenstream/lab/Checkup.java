package org.ravenstream.lab;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.kafka.Cluster;
import org.ravenstream.eventlog.kafka.RegistryClient;
import org.ravenstream.lab.services.Hardware;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.runs.view.Formats;

/** Checks what a lab needs of its machine and cluster. Each check says what it found, or throws with the cause. */
public final class Checkup {
    /** Room for libtorch, the demo and Kafka's indexes. */
    private static final long NEEDED_BYTES = 1_000_000_000;

    private static final long NEEDED_HEAP_BYTES = 500_000_000;

    private Checkup() {}

    public static String java() {
        long heap = Runtime.getRuntime().maxMemory();
        checkState(heap >= NEEDED_HEAP_BYTES, "the heap is limited to %s", Formats.bytes(heap));
        return Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores, a heap of up to "
                + Formats.bytes(heap);
    }

    public static String libtorch(List<Device> devices, Optional<String> python) {
        try {
            Hardware.check(Device.CPU);
        } catch (RuntimeException | LinkageError e) {
            String cure = "; make ~/.djl.ai writable or set DJL_CACHE_DIR, and build on this machine";
            throw new IllegalStateException(Reasons.of(e) + (python.isEmpty() ? cure : ""), e);
        }
        return Libtorch.version() + (Libtorch.hasCuda() ? " for CUDA" : " for the CPU")
                + python.map(name -> ", from " + name).orElse("")
                + "; computes on " + Joiner.on(", ").join(devices);
    }

    public static String gpus() {
        CudaDriver driver = CudaDriver.ask();
        checkState(
                driver.fault().isEmpty(),
                "NVIDIA's driver fails (%s)",
                driver.fault().orElse(""));
        return driver.gpus().isEmpty() ? "none found" : Joiner.on(", ").join(driver.gpus());
    }

    public static String disk(Path data) throws IOException {
        Path existing = data.toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        checkState(
                Files.isDirectory(existing) && Files.isWritable(existing), "%s is not a writable directory", existing);
        return enough(Files.getFileStore(existing).getUsableSpace()) + " for " + data;
    }

    public static String store(Optional<Path> given) throws IOException {
        Path path = given.orElseThrow(() -> new IOException("none is given"));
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

    public static String broker(LogConfig config) {
        try (Cluster cluster = new Cluster(config)) {
            return "cluster " + cluster.id() + " at " + config.bootstrap();
        }
    }

    public static String registry(LogConfig config) {
        new RegistryClient(config).checkReachable();
        return config.registry().toString();
    }
}
