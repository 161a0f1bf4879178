package org.ravenstream.models.torch;

import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.pytorch.jni.LibUtils;
import ai.djl.util.Utils;
import com.google.common.base.Throwables;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.puzzles.InvalidInputException;

/** libtorch through DJL. This is the one way into DJL, so that its telemetry and downloads are off before it loads. */
final class DjlEngine implements Engine {
    /** DJL gathers the arrays with this name into one list argument. */
    private static final String LIST_ELEMENT = "arguments[]";

    private static final ThreadLocal<ByteBuffer> STAGING =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(1 << 16));

    static {
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private final ai.djl.engine.Engine djl = ai.djl.engine.Engine.getEngine("PyTorch");
    private final PtNDManager manager = (PtNDManager) djl.newBaseManager(ai.djl.Device.cpu());

    private DjlEngine() {}

    static boolean isBundled() {
        return DjlEngine.class.getResource("/native/lib/pytorch.properties") != null;
    }

    /** The first time on a machine this unpacks the library, which takes seconds. */
    static DjlEngine bundled() {
        return new DjlEngine();
    }

    static DjlEngine from(UnpackedLibtorch libtorch) {
        System.setProperty("PYTORCH_LIBRARY_PATH", libtorch.folder().toString());
        System.setProperty("PYTORCH_VERSION", Libtorch.VERSION);
        System.setProperty("PYTORCH_FLAVOR", libtorch.hasCuda() ? CudaBuild.FLAVOUR : "cpu");
        // DJL loads every library in the folder that is not named here.
        System.setProperty("PYTORCH_LIBRARY_EXCLUSION", String.join(",", libtorch.needlessFiles()));
        try {
            return new DjlEngine();
        } catch (EngineException e) {
            throw new InvalidInputException("cannot load the libtorch in " + libtorch.folder() + " ("
                    + Throwables.getRootCause(e).getMessage() + "); it must be built for this platform");
        }
    }

    /** Where DJL keeps its native libraries on this machine. */
    static Path cache() {
        return Utils.getEngineCacheDir("pytorch");
    }

    /** One of the loaded library's files, by its name without prefix or suffix. */
    static Path file(String library) {
        return Path.of(LibUtils.getLibtorchPath(), System.mapLibraryName(library));
    }

    @Override
    public String version() {
        return djl.getVersion();
    }

    @Override
    public boolean hasCuda() {
        return Files.exists(file("torch_cuda"));
    }

    @Override
    public void enter(Compute compute) {
        // The first query initialises this thread's pool from the global setting, which would undo ours later.
        JniUtils.getNumThreads();
        JniUtils.setNumThreads(compute.threads());
        JniUtils.setGradMode(true);
        JniUtils.setGraphExecutorOptimize(false);
    }

    /** DJL has no such switch, so this calls libtorch's own by their mangled names. */
    @Override
    public void allowTf32(boolean allowed) {
        NativeLibrary torch = NativeLibrary.getInstance(file("torch_cpu").toString());
        Pointer context = torch.getFunction(
                        Platform.isWindows() ? "?globalContext@at@@YAAEAVContext@1@XZ" : "_ZN2at13globalContextEv")
                .invokePointer(new Object[0]);
        for (String method : List.of("setAllowTF32CuBLAS", "setAllowTF32CuDNN")) {
            torch.getFunction(
                            Platform.isWindows()
                                    ? "?" + method + "@Context@at@@QEAAX_N@Z"
                                    : "_ZN2at7Context" + method.length() + method + "Eb")
                    .invokeVoid(new Object[] {context, (byte) (allowed ? 1 : 0)});
        }
    }

    @Override
    public OptionalLong takePeakBytes(Device gpu) {
        return OptionalLong.empty();
    }

    @Override
    public Value upload(Array array) {
        int bytes = Math.multiplyExact(Float.BYTES, array.values().length);
        if (STAGING.get().capacity() < bytes) {
            STAGING.set(ByteBuffer.allocateDirect(bytes));
        }
        ByteBuffer data = STAGING.get().slice(0, bytes).order(ByteOrder.nativeOrder());
        data.asFloatBuffer().put(array.values());
        Shape shape = new Shape(array.shape().stream().map(Long::valueOf).toList());
        // DJL wraps the buffer without copying it, so the tensor that lives on must be a duplicate.
        try (NDArray view = manager.create(data, shape, DataType.FLOAT32)) {
            return DjlValue.of(view.duplicate());
        }
    }

    @Override
    public Program load(byte[] archive) {
        try {
            return new DjlProgram(JniUtils.loadModule(manager, new ByteArrayInputStream(archive), false, false));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record DjlProgram(PtSymbolBlock module) implements Program {
        @Override
        public List<Value> call(List<Value> arguments, int resultCount) {
            NDList given = new NDList(arguments.size());
            arguments.forEach(argument -> given.add(((DjlValue) argument).array()));
            return IValueUtils.forward(module, given, true).stream()
                    .map(DjlValue::of)
                    .toList();
        }

        @Override
        public void close() {
            module.close();
        }
    }

    private record DjlValue(NDArray array) implements Value {
        static Value of(NDArray array) {
            array.setName(LIST_ELEMENT);
            return new DjlValue(array);
        }

        @Override
        public Array read() {
            List<Integer> shape = Arrays.stream(array.getShape().getShape())
                    .mapToObj(Math::toIntExact)
                    .toList();
            return new Array(array.toFloatArray(), shape);
        }

        @Override
        public void requireGradient() {
            array.setRequiresGradient(true);
        }

        @Override
        public void close() {
            array.close();
        }
    }
}
