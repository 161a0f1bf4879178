package org.ravenstream.bench.networks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.Libtorch;

/** The most that tensors hold on a GPU, or that the whole process holds of the host's memory. */
final class PeakMemory {
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final Path RESET = Path.of("/proc/self/clear_refs");

    private PeakMemory() {}

    static void reset(Device device) throws IOException {
        if (!device.isCpu()) {
            Libtorch.takePeakBytes(device);
        } else if (Files.isWritable(RESET)) {
            System.gc();
            Files.writeString(RESET, "5");
        }
    }

    /** Since the reset. Empty where neither the system nor libtorch says. */
    static OptionalLong bytes(Device device) throws IOException {
        if (!device.isCpu()) {
            return Libtorch.takePeakBytes(device);
        }
        return Files.isWritable(RESET)
                ? Files.readAllLines(STATUS).stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                        .findFirst()
                : OptionalLong.empty();
    }
}
