package org.ravenstream.cli.wiring;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Hardware;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.Libtorch;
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

    public Devices open(Consumer<String> notes) throws IOException {
        Optional<String> python = python();
        Optional<Path> folder = chosen(libtorch, LIBTORCH).map(Path::of);
        if (python.isPresent() && folder.isPresent()) {
            throw new InvalidInputException(
                    pytorch == null
                            ? PYTORCH + " and " + LIBTORCH + " each choose a libtorch; unset one"
                            : "--pytorch and --libtorch each choose a libtorch; leave one out");
        }
        return new Hardware(Devices.parse(device), python, folder, ownStreams).open(notes, Relaunch::with);
    }

    /** The same, for a command that computes on one device: with {@code auto}, the first. */
    public Device openOne(Consumer<String> notes) throws IOException {
        if (Devices.parse(device).size() > 1) {
            throw new InvalidInputException("--device: this command computes on one device; give one of " + device);
        }
        return open(notes).all().get(0);
    }
}
