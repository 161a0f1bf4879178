package org.ravenstream.models.torch;

import static java.util.Objects.requireNonNull;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Trace;

/**
 * Runs graphs on libtorch, and owns all native memory: named variables, and each graph's compiled form.
 *
 * <p>A session belongs to the thread that opened it. No native handle leaves it, and libtorch never keeps a pointer
 * into Java's memory, so garbage collection cannot disturb a computation.
 */
public final class Session implements AutoCloseable {
    /** DJL gathers the arrays with this name into one list argument. */
    private static final String LIST_ELEMENT = "arguments[]";

    private record Compiled(PtSymbolBlock module, List<Trace.Argument> arguments) {}

    private final PtNDManager manager;
    private final BooleanSupplier cancelled;
    private final Map<Trace.Argument, NDArray> resident = new HashMap<>();
    private final IdentityHashMap<Graph, Compiled> compiled = new IdentityHashMap<>();
    private ByteBuffer staging = ByteBuffer.allocateDirect(1 << 16);

    public Session(int threads) {
        this(threads, () -> false);
    }

    /** Once {@code cancelled} holds, {@link #run} throws {@link CancellationException}. */
    public Session(int threads, BooleanSupplier cancelled) {
        this.manager = Libtorch.enter(threads);
        this.cancelled = cancelled;
    }

    /** Creates or replaces a variable. */
    public void set(String name, Array value, boolean differentiable) {
        NDArray array = upload(value);
        array.setRequiresGradient(differentiable);
        NDArray replaced = resident.put(new Trace.Variable(name), array);
        if (replaced != null) {
            replaced.close();
        }
    }

    public Array get(String name) {
        return download(residentArray(new Trace.Variable(name)));
    }

    /** Runs a graph, compiling it the first time that this instance is seen. */
    public List<Array> run(Graph graph, Map<String, Array> inputs) {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
        Compiled program = compiled.computeIfAbsent(graph, this::compile);
        List<NDArray> temporary = new ArrayList<>();
        try {
            NDList arguments = new NDList();
            for (Trace.Argument argument : program.arguments()) {
                if (argument instanceof Trace.Input input) {
                    NDArray array = upload(requireNonNull(inputs.get(input.name()), input.name()));
                    temporary.add(array);
                    arguments.add(array);
                } else {
                    arguments.add(residentArray(argument));
                }
            }
            NDList results = IValueUtils.forward(program.module(), arguments, true);
            temporary.addAll(results);
            return results.stream().map(Session::download).toList();
        } finally {
            temporary.forEach(NDArray::close);
        }
    }

    private Compiled compile(Graph graph) {
        Trace.Script script = Trace.record(graph);
        for (Trace.Argument argument : script.arguments()) {
            if (argument instanceof Trace.Constant constant) {
                resident.computeIfAbsent(constant, unused -> upload(constant.value()));
            }
        }
        try {
            InputStream archive = new ByteArrayInputStream(ScriptArchive.of(script.source()));
            return new Compiled(JniUtils.loadModule(manager, archive, false, false), script.arguments());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private NDArray residentArray(Trace.Argument argument) {
        return requireNonNull(resident.get(argument), () -> argument + " was never set");
    }

    private NDArray upload(Array array) {
        int bytes = Float.BYTES * array.values().length;
        if (staging.capacity() < bytes) {
            staging = ByteBuffer.allocateDirect(bytes);
        }
        ByteBuffer data = staging.slice(0, bytes).order(ByteOrder.nativeOrder());
        data.asFloatBuffer().put(array.values());
        Shape shape = new Shape(array.shape().stream().map(Long::valueOf).toList());
        // DJL wraps the buffer without copying it, so the tensor that lives on must be a duplicate.
        try (NDArray view = manager.create(data, shape, DataType.FLOAT32)) {
            NDArray copy = view.duplicate();
            copy.setName(LIST_ELEMENT);
            return copy;
        }
    }

    private static Array download(NDArray array) {
        List<Integer> shape = Arrays.stream(array.getShape().getShape())
                .mapToObj(Math::toIntExact)
                .toList();
        return new Array(array.toFloatArray(), shape);
    }

    @Override
    public void close() {
        compiled.values().forEach(program -> program.module().close());
        manager.close();
    }
}
