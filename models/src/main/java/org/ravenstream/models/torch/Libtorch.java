package org.ravenstream.models.torch;

import ai.djl.engine.Engine;
import ai.djl.engine.EngineException;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.pytorch.jni.LibUtils;
import ai.djl.util.Utils;
import com.google.common.base.Throwables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/** The one way into DJL, so that its telemetry and downloads are off before it loads. */
public final class Libtorch {
    /** The only version that DJL's bridge fits. */
    public static final String VERSION = "2.7.1";

    /** The only CUDA build that DJL's bridge exists for. */
    static final String CUDA_FLAVOUR = "cu128";

    static {
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private Libtorch() {}

    /** Loads the native library. The first time on a machine this unpacks it, which takes seconds. */
    public static String load() {
        return engine().getVersion();
    }

    /** Loads an unpacked libtorch instead of the bundled one. It must come before any other use. */
    public static void loadFrom(Path directory) {
        Path libraries = Stream.of(directory.resolve("lib"), directory)
                .filter(folder -> has(folder, "torch"))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(directory + " holds no " + System.mapLibraryName("torch")
                        + "; give the folder of an unpacked libtorch " + VERSION));
        System.setProperty("PYTORCH_LIBRARY_PATH", libraries.toAbsolutePath().toString());
        System.setProperty("PYTORCH_VERSION", VERSION);
        System.setProperty("PYTORCH_FLAVOR", has(libraries, "torch_cuda") ? CUDA_FLAVOUR : "cpu");
        try {
            load();
        } catch (EngineException e) {
            throw new InvalidInputException("cannot load the libtorch in " + directory + " ("
                    + Throwables.getRootCause(e).getMessage() + "); it must be version " + VERSION
                    + " for this platform");
        }
    }

    /** Whether the library in use can compute on a GPU. */
    public static boolean hasCuda() {
        return Files.exists(file("torch_cuda"));
    }

    /** Where DJL keeps its native libraries on this machine. */
    static Path cache() {
        return Utils.getEngineCacheDir("pytorch");
    }

    /** One of the loaded library's files, by its name without prefix or suffix. */
    static Path file(String library) {
        load();
        return Path.of(LibUtils.getLibtorchPath(), System.mapLibraryName(library));
    }

    /** Prepares the calling thread to compute; libtorch keeps these settings per thread. */
    static PtNDManager enter(int threads) {
        PtNDManager manager = (PtNDManager) engine().newBaseManager(ai.djl.Device.cpu());
        // The first query initialises this thread's pool from the global setting, which would undo ours later.
        JniUtils.getNumThreads();
        JniUtils.setNumThreads(threads);
        JniUtils.setGradMode(true);
        JniUtils.setGraphExecutorOptimize(false);
        return manager;
    }

    private static boolean has(Path folder, String library) {
        return Files.isRegularFile(folder.resolve(System.mapLibraryName(library)));
    }

    private static Engine engine() {
        return Engine.getEngine("PyTorch");
    }
}
