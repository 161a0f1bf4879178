package org.ravenstream.models.torch;

import com.google.common.base.CaseFormat;
import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;

/** The libtorch of some Python, through {@code bridge.cpp}. */
final class BridgeEngine implements Engine {
    /** RTLD_LAZY | RTLD_GLOBAL, as PyTorch loads them: MKL's parts find each other by name alone. */
    private static final Map<String, Integer> SHARING_SYMBOLS = Map.of(Library.OPTION_OPEN_FLAGS, 0x101);

    private static final Map<String, Integer> APART = Map.of(Library.OPTION_OPEN_FLAGS, 0x1);

    /** The bridge's functions, without their prefix. */
    private static final class Calls {
        static native String failure();

        static native long hasCuda();

        static native long enter(int threads);

        static native long useOwnStream(int gpu);

        static native long allowTf32(int allowed);

        static native long takePeakBytes(int gpu);

        static native long load(byte[] archive, int length);

        static native long call(long module, long[] arguments, int argumentCount, long[] results, int resultCount);

        static native void freeModule(long module);

        static native long tensor(float[] values, long[] shape, int rank);

        static native long requireGradient(long tensor);

        static native long rank(long tensor);

        static native long size(long tensor, int axis);

        static native long read(long tensor, float[] values);

        static native void freeTensor(long tensor);
    }

    private final String version;
    private final boolean ownStreams;

    /** JNA unloads a library that nothing refers to. */
    @SuppressWarnings("ModifiedButNotUsed")
    private final List<NativeLibrary> libraries = new ArrayList<>();

    /** With {@code ownStreams}, each thread queues its work on a CUDA stream of its own. */
    BridgeEngine(PyTorch pytorch, Path bridge, boolean ownStreams) {
        version = pytorch.version();
        this.ownStreams = ownStreams;
        libraries.addAll(
                loadInAnyOrder(pytorch.wheels(), library -> NativeLibrary.getInstance(library.toString(), APART)));
        pytorch.librariesToLoad()
                .forEach(library -> libraries.add(NativeLibrary.getInstance(library.toString(), SHARING_SYMBOLS)));
        FunctionMapper prefixed = (library, method) ->
                "raven_" + CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, method.getName());
        Native.register(
                Calls.class,
                NativeLibrary.getInstance(bridge.toString(), Map.of(Library.OPTION_FUNCTION_MAPPER, prefixed)));
    }

    /** A library fails to load until those that it needs have been, so each round tries again those that failed. */
    static <T> List<T> loadInAnyOrder(List<Path> files, Function<Path, T> loader) {
        List<T> loaded = new ArrayList<>();
        Deque<Path> waiting = new ArrayDeque<>(files);
        int failuresInARow = 0;
        while (!waiting.isEmpty()) {
            Path file = waiting.remove();
            try {
                loaded.add(loader.apply(file));
                failuresInARow = 0;
            } catch (UnsatisfiedLinkError e) {
                waiting.add(file);
                if (++failuresInARow == waiting.size()) {
                    throw e;
                }
            }
        }
        return loaded;
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public boolean hasCuda() {
        return Calls.hasCuda() != 0;
    }

    @Override
    public void enter(Compute compute) {
        checked(Calls.enter(compute.threads()));
        if (ownStreams && !compute.device().isCpu()) {
            checked(Calls.useOwnStream(compute.device().index()));
        }
    }

    @Override
    public void allowTf32(boolean allowed) {
        checked(Calls.allowTf32(allowed ? 1 : 0));
    }

    @Override
    public OptionalLong takePeakBytes(Device gpu) {
        long peak = checked(Calls.takePeakBytes(gpu.index()));
        return peak == 0 ? OptionalLong.empty() : OptionalLong.of(peak);
    }

    @Override
    public Value upload(Array array) {
        long[] shape = array.shape().stream().mapToLong(size -> size).toArray();
        return new BridgeValue(checked(Calls.tensor(array.values(), shape, shape.length)));
    }

    @Override
    public Program load(byte[] archive) {
        return new BridgeProgram(checked(Calls.load(archive, archive.length)));
    }

    private static long checked(long result) {
        if (result == -1) {
            throw new IllegalStateException(Calls.failure());
        }
        return result;
    }

    private record BridgeProgram(long handle) implements Program {
        @Override
        public List<Value> call(List<Value> arguments, int resultCount) {
            long[] given = arguments.stream()
                    .mapToLong(argument -> ((BridgeValue) argument).handle())
                    .toArray();
            long[] results = new long[resultCount];
            checked(Calls.call(handle, given, given.length, results, resultCount));
            return LongStream.of(results).<Value>mapToObj(BridgeValue::new).toList();
        }

        @Override
        public void close() {
            Calls.freeModule(handle);
        }
    }

    private record BridgeValue(long handle) implements Value {
        @Override
        public Array read() {
            Array array = Array.zeros(IntStream.range(0, Math.toIntExact(Calls.rank(handle)))
                    .mapToObj(axis -> Math.toIntExact(Calls.size(handle, axis)))
                    .toList());
            checked(Calls.read(handle, array.values()));
            return array;
        }

        @Override
        public void requireGradient() {
            checked(Calls.requireGradient(handle));
        }

        @Override
        public void close() {
            Calls.freeTensor(handle);
        }
    }
}
