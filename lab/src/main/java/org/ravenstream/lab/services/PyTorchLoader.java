package org.ravenstream.lab.services;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.torch.PyTorch;
import org.ravenstream.puzzles.InvalidInputException;

/** Loads the libtorch of the Python that {@code --pytorch} names. */
final class PyTorchLoader {
    private static final String PRELOAD = "LD_PRELOAD";

    private PyTorchLoader() {}

    /**
     * A process holds one C++ runtime, and many builds of Java have already loaded the system's. If that is too old for
     * this PyTorch, the command starts again with PyTorch's own in front.
     */
    static void load(String python, boolean ownStreams, Consumer<String> notes, Hardware.Restart restart)
            throws IOException {
        PyTorch pytorch = PyTorch.of(python);
        try {
            Libtorch.loadFrom(pytorch, ownStreams, notes);
        } catch (UnsatisfiedLinkError e) {
            String runtime = pytorch.runtime().stream().map(Path::toString).collect(joining(":"));
            String preloaded = System.getenv().getOrDefault(PRELOAD, "");
            if (!preloaded.contains(runtime)) {
                restart.with(Map.of(PRELOAD, runtime + (preloaded.isEmpty() ? "" : ":" + preloaded)));
            }
            // JNA heads the loader's message with a line of its own.
            String cause = String.valueOf(e.getMessage()).lines().limit(2).collect(joining(" "));
            throw new InvalidInputException("--pytorch: cannot load PyTorch " + pytorch.version() + " (" + cause
                    + "); activate its environment, or add the missing library's folder to LD_LIBRARY_PATH");
        }
    }
}
