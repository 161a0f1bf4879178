package org.ravenstream.models.torch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Engine.Value;

/**
 * Runs graphs on libtorch, and owns all native memory: named variables, and each graph's compiled form.
 *
 * <p>A session belongs to the thread that opened it. No native handle leaves it, and libtorch never keeps a pointer
 * into Java's memory, so garbage collection cannot disturb a computation. Only scripts move data to and from the
 * device, and a call that returns nothing does not wait for it.
 *
 * <p>A call that ruins a GPU throws the cause. Calls of other sessions there throw {@link CancellationException}.
 */
public final class Session implements AutoCloseable {
    private static final String VALUE = "value";

    /** As CUDA, cuBLAS and cuDNN, and the CPU's allocator say it. */
    private static final Pattern NO_MEMORY =
            Pattern.compile("out of memory|ALLOC(ATION)?_FAILED|can't allocate memory");

    private record Compiled(Engine.Program program, Trace.Script script) {}

    private final Compute compute;
    private final Engine engine = Libtorch.engine();
    private final BooleanSupplier cancelled;
    private final Map<Trace.Argument, Value> resident = new HashMap<>();
    private final IdentityHashMap<Graph, Compiled> compiled = new IdentityHashMap<>();
    private final Compiled toDevice;
    private final Compiled toHost;

    /** A float32 session on the CPU. */
    public Session(int threads) {
        this(Compute.onCpu(threads), () -> false);
    }

    /** Once {@code cancelled} holds, {@link #run} throws {@link CancellationException}. */
    public Session(Compute compute, BooleanSupplier cancelled) {
        this.compute = compute;
        this.cancelled = cancelled;
        engine.enter(compute);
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
        Value placed = place(value);
        replace(name, placed);
        if (differentiable) {
            placed.requireGradient();
        }
    }

    public Array get(String name) {
        try (Value copy =
                call(toHost, List.of(residentValue(new Trace.Variable(name)))).get(0)) {
            return copy.read();
        }
    }

    /** Frees a variable. */
    public void remove(String name) {
        free(requireNonNull(resident.remove(new Trace.Variable(name)), name));
    }

    /** Runs a graph, compiling it the first time that this instance is seen. */
    public List<Array> run(Graph graph, Map<String, Array> inputs) {
        return run(graph, inputs, UnaryOperator.identity());
    }

    /** The variables that a graph makes or replaces. */
    public List<String> keptBy(Graph graph) {
        return compiled.computeIfAbsent(graph, this::compile).script().kept();
    }

    /** Runs a graph on other variables than it names. */
    public List<Array> run(Graph graph, Map<String, Array> inputs, UnaryOperator<String> variableFor) {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
        Compiled program = compiled.computeIfAbsent(graph, this::compile);
        List<Value> temporary = new ArrayList<>();
        try {
            List<Value> arguments = new ArrayList<>();
            for (Trace.Argument argument : program.script().arguments()) {
                if (argument instanceof Trace.Input input) {
                    Value value = engine.upload(requireNonNull(inputs.get(input.name()), input.name()));
                    temporary.add(value);
                    arguments.add(value);
                } else if (argument instanceof Trace.Variable variable) {
                    arguments.add(residentValue(new Trace.Variable(variableFor.apply(variable.name()))));
                } else {
                    arguments.add(residentValue(argument));
                }
            }
            List<Value> results = call(program, arguments);
            List<String> kept = program.script().kept();
            for (int i = 0; i < kept.size(); i++) {
                replace(variableFor.apply(kept.get(i)), results.get(i));
            }
            List<Value> returned = results.subList(kept.size(), results.size());
            temporary.addAll(returned);
            return returned.stream().map(Value::read).toList();
        } finally {
            temporary.forEach(Value::close);
        }
    }

    /** Does some work, and then frees the variables and compiled graphs that it added. */
    public <T> T scoped(Supplier<T> work) {
        Set<Trace.Argument> earlierValues = Set.copyOf(resident.keySet());
        Set<Graph> earlierGraphs = Set.copyOf(compiled.keySet());
        try {
            return work.get();
        } finally {
            Sets.difference(resident.keySet(), earlierValues).forEach(added -> free(residentValue(added)));
            resident.keySet().retainAll(earlierValues);
            Maps.filterKeys(compiled, graph -> !earlierGraphs.contains(graph))
                    .values()
                    .forEach(added -> added.program().close());
            compiled.keySet().retainAll(earlierGraphs);
        }
    }

    private List<Value> call(Compiled program, List<Value> arguments) {
        try {
            return callUnchecked(program, arguments);
        } catch (RuntimeException e) {
            if (!device().isCpu() && !deviceAnswers()) {
                throw LostDevices.add(device()) ? e : new CancellationException(device() + " was lost to other work");
            }
            if (NO_MEMORY.matcher(String.valueOf(e.getMessage())).find()) {
                throw new DeviceFullException(device(), e);
            }
            throw e;
        }
    }

    private List<Value> callUnchecked(Compiled program, List<Value> arguments) {
        Supplier<List<Value>> forward =
                () -> program.program().call(arguments, program.script().resultCount());
        return device().isCpu() ? forward.get() : Tf32Switch.with(compute.precision() == Precision.TF32, forward);
    }

    /** Whether a number still gets there and back, or lacks only the room. */
    private boolean deviceAnswers() {
        try (Value given = engine.upload(Array.scalar(0));
                Value there = callUnchecked(toDevice, List.of(given)).get(0)) {
            callUnchecked(toHost, List.of(there)).get(0).close();
            return true;
        } catch (RuntimeException stillFailing) {
            return String.valueOf(stillFailing.getMessage()).contains("out of memory");
        }
    }

    private Compiled compile(Graph graph) {
        Trace.Script script = Trace.record(graph, device(), compute.precision());
        for (Trace.Argument argument : script.arguments()) {
            if (argument instanceof Trace.Constant constant) {
                resident.computeIfAbsent(constant, unused -> place(constant.value()));
            }
        }
        return new Compiled(engine.load(ScriptArchive.of(script.source())), script);
    }

    private void replace(String variable, Value value) {
        Value replaced = resident.put(new Trace.Variable(variable), value);
        if (replaced != null) {
            free(replaced);
        }
    }

    private Value residentValue(Trace.Argument argument) {
        return requireNonNull(resident.get(argument), () -> argument + " was never set");
    }

    private Value place(Array array) {
        try (Value onHost = engine.upload(array)) {
            return call(toDevice, List.of(onHost)).get(0);
        }
    }

    /** Freeing on a lost GPU can abort the process, which is about to end in good order. */
    private void free(Value value) {
        if (!LostDevices.contain(device())) {
            value.close();
        }
    }

    @Override
    public void close() {
        compiled.values().forEach(each -> each.program().close());
        compiled.clear();
        resident.values().forEach(this::free);
        resident.clear();
    }
}
