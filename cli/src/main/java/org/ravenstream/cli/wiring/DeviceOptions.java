package org.ravenstream.cli.wiring;

import static com.google.common.base.Preconditions.checkState;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.CudaBuild;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.torch.Session;
import picocli.CommandLine.Option;

/** The options that say what a command's own trainers and samplers compute on. */
public final class DeviceOptions {
    @Option(
            names = "--device",
            paramLabel = "LIST",
            order = 80,
            defaultValue = "${env:RAVEN_DEVICE:-auto}",
            description = "auto, cpu, cuda, or several like cuda:0,cuda:1. Default: auto")
    String device = "auto";

    @Option(
            names = "--libtorch",
            paramLabel = "DIR",
            order = 81,
            defaultValue = "${env:RAVEN_LIBTORCH}",
            description = "Use this libtorch " + Libtorch.VERSION + ", such as a CUDA build.")
    @Nullable
    Path libtorch;

    boolean isNamed() {
        return !device.equals(System.getenv().getOrDefault("RAVEN_DEVICE", "auto"));
    }

    /** Chooses the libtorch and the devices, and tries each GPU, so that a fault shows before any work starts. */
    public Devices open(Consumer<String> notes) {
        List<Device> wanted = Devices.parse(device);
        int gpus = wanted.equals(List.of(Device.CPU)) ? 0 : CudaDriver.gpuCount();
        if (libtorch != null) {
            Libtorch.loadFrom(libtorch);
        } else if (gpus > 0 && CudaBuild.standard().isInstalled()) {
            Libtorch.loadFrom(CudaBuild.standard().directory());
        }
        Devices devices = Devices.choose(wanted, gpus, gpus > 0 && Libtorch.hasCuda());
        devices.all().stream().filter(chosen -> !chosen.isCpu()).forEach(DeviceOptions::check);
        if (gpus > 0) {
            notes.accept("Computing on " + String.join(", ", devices.names())
                    + (Libtorch.hasCuda() ? "" : "; to use the GPU, run raven setup cuda"));
        }
        return devices;
    }

    /** Throws unless the device gets a small product right. */
    public static void check(Device device) {
        try (Session session = new Session(new Compute(device, 1, Precision.FP32), () -> false)) {
            Graph square = trace -> List.of(trace.input("x").matmul(trace.input("x")));
            float result = session.run(square, Map.of("x", Array.of(new float[] {3}, 1, 1)))
                    .get(0)
                    .values()[0];
            checkState(result == 9, "it squares 3 to %s", result);
        } catch (RuntimeException e) {
            throw new IllegalStateException("cannot compute on " + device + ": " + Reasons.of(e), e);
        }
    }
}
