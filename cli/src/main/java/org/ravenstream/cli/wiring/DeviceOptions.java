package org.ravenstream.cli.wiring;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.lab.services.Devices;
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
import picocli.CommandLine.Option;

/** The options that say what a command's own trainers and samplers compute on. */
public final class DeviceOptions {
    private static final String DEVICE = "RAVEN_DEVICE";
    private static final String STREAMS = "RAVEN_CUDA_STREAMS";
    private static final String PYTORCH = "RAVEN_PYTORCH";
    private static final String LIBTORCH = "RAVEN_LIBTORCH";

    @Option(
            names = "--device",
            paramLabel = "LIST",
            order = 80,
            defaultValue = "${env:" + DEVICE + ":-auto}",
            description = "auto, cpu, cuda, or several like cuda:0,cuda:1. Default: auto")
    String device = "auto";

    @Option(
            names = "--pytorch",
            paramLabel = "PYTHON",
            order = 81,
            description = "Compute with this Python's PyTorch. Default: " + PYTORCH)
    @Nullable
    String pytorch;

    @Option(
            names = "--libtorch",
            paramLabel = "DIR",
            order = 82,
            description = "Use this libtorch " + Libtorch.VERSION + ", such as a CUDA build.")
    @Nullable
    String libtorch;

    @Option(
            names = "--cuda-streams",
            order = 83,
            defaultValue = "${env:" + STREAMS + ":-false}",
            description = "With --pytorch, give each worker its own stream. Untried on a GPU.")
    boolean ownStreams;

    /** The first of these options that the command line gives. */
    Optional<String> given() {
        if (!device.equals(System.getenv().getOrDefault(DEVICE, "auto"))) {
            return Optional.of("--device");
        }
        return Optional.ofNullable(pytorch).map(unused -> "--pytorch");
    }

    /** The Python whose PyTorch computes, if any. Either flag outweighs both variables. */
    public Optional<String> python() {
        return chosen(pytorch, PYTORCH);
    }

    private Optional<String> chosen(@Nullable String flag, String variable) {
        return Optional.ofNullable(
                Strings.emptyToNull(pytorch == null && libtorch == null ? System.getenv(variable) : flag));
    }

    /** The variables that make another command, in any folder, compute with the same libtorch on one device. */
    public Map<String, String> environmentFor(Device one) {
        Map<String, String> variables = new HashMap<>(Map.of(DEVICE, one.name(), STREAMS, String.valueOf(ownStreams)));
        python().ifPresent(python -> variables.put(PYTORCH, python.contains("/") ? absolute(python) : python));
        chosen(libtorch, LIBTORCH).ifPresent(folder -> variables.put(LIBTORCH, absolute(folder)));
        return variables;
    }

    private static String absolute(String path) {
        return Path.of(path).toAbsolutePath().toString();
    }

    /** Chooses the libtorch and the devices, and tries each GPU, so that a fault shows before any work starts. */
    public Devices open(Consumer<String> notes) throws IOException {
        List<Device> wanted = Devices.parse(device);
        CudaDriver driver = wanted.equals(List.of(Device.CPU)) ? CudaDriver.ABSENT : CudaDriver.ask();
        loadLibtorch(driver, notes);
        boolean hasGpus = !driver.gpus().isEmpty();
        Devices devices = Devices.choose(wanted, driver, hasGpus && Libtorch.hasCuda());
        List<Gpu> used = driver.gpus().stream()
                .filter(gpu -> devices.all().contains(gpu.device()))
                .toList();
        used.forEach(DeviceOptions::check);
        driver.fault().ifPresent(fault -> notes.accept("Computing on cpu, since " + Devices.describeFault(fault)));
        if (hasGpus) {
            notes.accept("Computing on " + String.join(", ", devices.names())
                    + (Libtorch.hasCuda()
                            ? ""
                            : "; to use the GPU, "
                                    + Devices.cureFor(driver.gpus().get(0))));
        }
        if (wanted.isEmpty() && driver.equals(CudaDriver.ABSENT) && isChosen() && Libtorch.hasCuda()) {
            notes.accept("Computing on cpu, since NVIDIA's driver is absent or reports no GPU");
        }
        return devices;
    }

    private boolean isChosen() {
        return python().isPresent() || chosen(libtorch, LIBTORCH).isPresent();
    }

    /** The same, for a command that computes on one device: with {@code auto}, the first. */
    public Device openOne(Consumer<String> notes) throws IOException {
        if (Devices.parse(device).size() > 1) {
            throw new InvalidInputException("--device: this command computes on one device; give one of " + device);
        }
        return open(notes).all().get(0);
    }

    private void loadLibtorch(CudaDriver driver, Consumer<String> notes) throws IOException {
        Optional<String> python = python();
        Optional<String> folder = chosen(libtorch, LIBTORCH);
        if (python.isPresent() && folder.isPresent()) {
            throw new InvalidInputException(
                    pytorch == null
                            ? PYTORCH + " and " + LIBTORCH + " each choose a libtorch; unset one"
                            : "--pytorch and --libtorch each choose a libtorch; leave one out");
        }
        if (ownStreams && python.isEmpty()) {
            throw new InvalidInputException("--cuda-streams needs --pytorch; give that too");
        }
        if (python.isPresent()) {
            PyTorchLoader.load(python.get(), ownStreams, notes);
        } else if (folder.isPresent()) {
            Libtorch.loadFrom(Path.of(folder.get()));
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
