package org.ravenstream.models.torch;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.puzzles.InvalidInputException;

/** The libtorch of this process, which can hold only one. It is DJL's, unless another is loaded before any use. */
public final class Libtorch {
    /** The only version that DJL fits. */
    public static final String VERSION = "2.7.1";

    private static final AtomicReference<Engine> LOADED = new AtomicReference<>();

    private Libtorch() {}

    /** Loads the libtorch of a Python, after compiling a bridge to it if none is cached. */
    public static void loadFrom(PyTorch pytorch, boolean ownStreams, Consumer<String> notes) throws IOException {
        Path bridge = BridgeCache.of(System.getenv()).bridgeFor(pytorch, notes);
        choose(() -> new BridgeEngine(pytorch, bridge, ownStreams));
    }

    /** Loads an unpacked libtorch of DJL's version. */
    public static void loadFrom(Path directory) throws IOException {
        UnpackedLibtorch unpacked = UnpackedLibtorch.in(directory);
        choose(() -> DjlEngine.from(unpacked));
    }

    public static void loadFrom(CudaBuild build) {
        choose(() -> DjlEngine.from(build.unpacked()));
    }

    /** Throws if no libtorch is loaded and this installation has none of its own. It loads nothing. */
    public static void checkAvailable() {
        if (LOADED.get() == null && !DjlEngine.isBundled()) {
            throw new InvalidInputException("this installation has no libtorch of its own; give --pytorch, or set"
                    + " RAVEN_PYTORCH to, the python program of an environment that has torch");
        }
    }

    public static String version() {
        return engine().version();
    }

    /** Whether it is a build for CUDA, whether or not the machine has a GPU. */
    public static boolean hasCuda() {
        return engine().hasCuda();
    }

    /** The most that tensors have held on a GPU since this was last asked, if this libtorch says. */
    public static OptionalLong takePeakBytes(Device gpu) {
        return engine().takePeakBytes(gpu);
    }

    static synchronized Engine engine() {
        if (LOADED.get() == null) {
            checkAvailable();
            choose(DjlEngine::bundled);
        }
        return requireNonNull(LOADED.get());
    }

    private static synchronized void choose(Supplier<Engine> engine) {
        checkState(LOADED.get() == null, "a libtorch is already loaded");
        LOADED.set(engine.get());
    }
}
