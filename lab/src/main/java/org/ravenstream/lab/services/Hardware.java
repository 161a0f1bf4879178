package org.ravenstream.lab.services;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.torch.Compute;
import org.ravenstream.models.torch.CudaBuild;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Gpu;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * What a process is asked to compute with.
 *
 * @param wanted empty to take whatever is best
 * @param python one whose PyTorch has the libtorch to use
 * @param folder a libtorch for DJL instead
 */
public record Hardware(List<Device> wanted, Optional<String> python, Optional<Path> folder, boolean ownStreams) {
    /** Starts this program afresh with more variables, if it can. */
    public interface Restart {
        void with(Map<String, String> environment) throws IOException;
    }

    /** Chooses the libtorch and the devices, and tries each GPU, so that a fault shows before any work starts. */
    public Devices open(Consumer<String> notes, Restart restart) throws IOException {

        CudaDriver driver = wanted.equals(List.of(Device.CPU)) ? CudaDriver.ABSENT : CudaDriver.ask();
        loadLibtorch(driver, notes, restart);
        boolean hasGpus = !driver.gpus().isEmpty();
        Devices devices = Devices.choose(wanted, driver, hasGpus && Libtorch.hasCuda());
        List<Gpu> used = driver.gpus().stream()
                .filter(gpu -> devices.all().contains(gpu.device()))
                .toList();
        used.forEach(Hardware::check);
        driver.fault().ifPresent(fault -> notes.accept("Computing on cpu, since " + Devices.describeFault(fault)));
        if (hasGpus) {
            notes.accept("Computing on " + String.join(", ", devices.names())
                    + (Libtorch.hasCuda()
                            ? ""
                            : "; to use the GPU, "
                                    + Devices.cureFor(driver.gpus().get(0))));
        }
        if (wanted.isEmpty()
                && driver.equals(CudaDriver.ABSENT)
                && (python.isPresent() || folder.isPresent())
                && Libtorch.hasCuda()) {
            notes.accept("Computing on cpu, since NVIDIA's driver is absent or reports no GPU");
        }
        return devices;
    }

    private void loadLibtorch(CudaDriver driver, Consumer<String> notes, Restart restart) throws IOException {
        if (ownStreams && python.isEmpty()) {
            throw new InvalidInputException("--cuda-streams needs --pytorch; give that too");
        }
        if (python.isPresent()) {
            PyTorchLoader.load(python.get(), ownStreams, notes, restart);
        } else if (folder.isPresent()) {
            Libtorch.loadFrom(folder.get());
        } else if (!driver.gpus().isEmpty() && CudaBuild.standard().isInstalled()) {
            Libtorch.loadFrom(CudaBuild.standard());
        }
        Libtorch.checkAvailable();
    }

    private static void check(Gpu gpu) {
        try {
            check(gpu.device());
        } catch (RuntimeException e) {
            String cause = Reasons.of(e);
            throw new IllegalStateException(
                    "cannot compute on " + gpu + ": "
                            + (cause.contains("no kernel image")
                                    ? "libtorch " + Libtorch.version() + " has no kernels for this card;"
                                            + " give --pytorch a Python whose PyTorch has, or --device cpu"
                                    : cause + "; check nvidia-smi, or give --device cpu"),
                    e);
        }
    }

    /** Throws unless the device gets a product and a sum right. cuBLAS has kernels for more cards than libtorch has. */
    public static void check(Device device) {
        try (Session session = new Session(new Compute(device, 1, Precision.FP32), () -> false)) {
            Graph graph = trace -> List.of(trace.input("x").plus(1).matmul(trace.input("x")));
            float result = session.run(graph, Map.of("x", Array.of(new float[] {3}, 1, 1)))
                    .get(0)
                    .values()[0];
            checkState(result == 12, "it multiplies 4 by 3 to %s", result);
        }
    }
}
