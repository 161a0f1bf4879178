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
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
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
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.tensor.Trace;

/**
 * Runs graphs on libtorch, and owns all native memory: named variables, and each graph's compiled form.
 *
 * <p>A session belongs to the thread that opened it. No native handle leaves it, and libtorch never keeps a pointer
 * into Java's memory, so garbage collection cannot disturb a computation. Only scripts move data to and from the
 * device, and a call that returns nothing does not wait for it.
 */
public final class Session implements AutoCloseable {
    /** DJL gathers the arrays with this name into one list argument. */
    private static final String LIST_ELEMENT = "arguments[]";

    private static final String VALUE = "value";

    private record Compiled(PtSymbolBlock module, Trace.Script script) {}

    private final Compute compute;
    private final PtNDManager manager;
    private final BooleanSupplier cancelled;
    private final Map<Trace.Argument, NDArray> resident = new HashMap<>();
    private final IdentityHashMap<Graph, Compiled> compiled = new IdentityHashMap<>();
    private final Compiled toDevice;
    private final Compiled toHost;
    private ByteBuffer staging = ByteBuffer.allocateDirect(1 << 16);

    /** A float32 session on the CPU. */
    public Session(int threads) {
        this(Compute.onCpu(threads), () -> false);
    }

    /** Once {@code cancelled} holds, {@link #run} throws {@link CancellationException}. */
    public Session(Compute compute, BooleanSupplier cancelled) {
        this.compute = compute;
        this.cancelled = cancelled;
        manager = Libtorch.enter(compute.threads());
        toDevice = compiled.computeIfAbsent(
                trace -> {
                    trace.keep(VALUE, trace.input(VALUE));
                    return List.of();
                },
                this::compile);
        toHost = compiled.computeIfAbsent(trace -> List.of(trace.variable(VALUE)), this::compile);
    }

    public Device device() {
        return compute.device();
    }

    /** Creates or replaces a variable. */
    public void set(String name, Array value, boolean differentiable) {
        NDArray array = place(value);
        array.setRequiresGradient(differentiable);
        replace(name, array);
    }

    public Array get(String name) {
        try (NDList copy = call(toHost, new NDList(residentArray(new Trace.Variable(name))))) {
            return download(copy.get(0));
        }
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
            for (Trace.Argument argument : program.script().arguments()) {
                if (argument instanceof Trace.Input input) {
                    NDArray array = upload(requireNonNull(inputs.get(input.name()), input.name()));
                    temporary.add(array);
                    arguments.add(array);
                } else {
                    arguments.add(residentArray(argument));
                }
            }
            NDList results = call(program, arguments);
            List<String> kept = program.script().kept();
            for (int i = 0; i < kept.size(); i++) {
                replace(kept.get(i), results.get(i));
            }
            List<NDArray> returned = results.subList(kept.size(), results.size());
            temporary.addAll(returned);
            return returned.stream().map(Session::download).toList();
        } finally {
            temporary.forEach(NDArray::close);
        }
    }

    /** Does some work, and then frees the variables and compiled graphs that it added. */
    public <T> T scoped(Supplier<T> work) {
        Set<Trace.Argument> earlierArrays = Set.copyOf(resident.keySet());
        Set<Graph> earlierGraphs = Set.copyOf(compiled.keySet());
        try {
            return work.get();
        } finally {
            Sets.difference(resident.keySet(), earlierArrays)
                    .forEach(added -> residentArray(added).close());
            resident.keySet().retainAll(earlierArrays);
            Maps.filterKeys(compiled, graph -> !earlierGraphs.contains(graph))
                    .values()
                    .forEach(program -> program.module().close());
            compiled.keySet().retainAll(earlierGraphs);
        }
    }

    private NDList call(Compiled program, NDList arguments) {
        Supplier<NDList> forward = () -> IValueUtils.forward(program.module(), arguments, true);
        NDList results =
                device().isCpu() ? forward.get() : Tf32Switch.with(compute.precision() == Precision.TF32, forward);
        results.forEach(result -> result.setName(LIST_ELEMENT));
        return results;
    }

    private Compiled compile(Graph graph) {
        Trace.Script script = Trace.record(graph, device(), compute.precision());
        for (Trace.Argument argument : script.arguments()) {
            if (argument instanceof Trace.Constant constant) {
                resident.computeIfAbsent(constant, unused -> place(constant.value()));
            }
        }
        try {
            InputStream archive = new ByteArrayInputStream(ScriptArchive.of(script.source()));
            return new Compiled(JniUtils.loadModule(manager, archive, false, false), script);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void replace(String variable, NDArray array) {
        NDArray replaced = resident.put(new Trace.Variable(variable), array);
        if (replaced != null) {
            replaced.close();
        }
    }

    private NDArray residentArray(Trace.Argument argument) {
        return requireNonNull(resident.get(argument), () -> argument + " was never set");
    }

    private NDArray place(Array array) {
        try (NDList onHost = new NDList(upload(array))) {
            return call(toDevice, onHost).get(0);
        }
    }

    private NDArray upload(Array array) {
        int bytes = Math.multiplyExact(Float.BYTES, array.values().length);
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
