package org.ravenstream.models.tensor;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Records the tensor operations of a {@link Graph}, and gives it its operands. */
@API(status = API.Status.STABLE)
public final class Trace {
    /** Where an element of the method's argument list comes from. */
    @API(status = API.Status.INTERNAL)
    public sealed interface Argument {}

    /** A tensor that stays on the device between calls, such as a weight. */
    @API(status = API.Status.INTERNAL)
    public record Variable(String name) implements Argument {}

    /** An array given with each call. */
    @API(status = API.Status.INTERNAL)
    public record Input(String name) implements Argument {}

    /** An array that is the same for every call. */
    @API(status = API.Status.INTERNAL)
    public record Constant(Array value) implements Argument {}

    /**
     * A traced graph: a TorchScript method that takes one list of tensors and returns another.
     *
     * @param source a TorchScript class {@code M}, whose {@code forward} takes the arguments
     * @param kept the variables that its first results replace; the other results are on the CPU
     * @param resultCount of both kinds
     */
    @API(status = API.Status.INTERNAL)
    public record Script(String source, List<Argument> arguments, List<String> kept, int resultCount) {}

    /**
     * A traced graph for a PyTorch elsewhere, on any device. Each line names an ATen call, or a part of its result.
     *
     * @param arguments by their names in the lines
     * @param results each one's name in the lines
     * @param layers the same for what was {@linkplain #mark marked}
     */
    @API(status = API.Status.INTERNAL)
    public record Listing(
            List<String> lines,
            Map<String, Argument> arguments,
            Map<String, String> results,
            Map<String, String> layers) {}

    private static final String ATEN = "torch";

    private final Device device;
    private final Precision precision;
    private final boolean portable;
    private final Map<Argument, Tensor> arguments = new LinkedHashMap<>();
    private final Map<String, Tensor> inputsOnDevice = new HashMap<>();
    private final Map<String, Tensor> kept = new LinkedHashMap<>();
    private final Map<String, Tensor> marks = new LinkedHashMap<>();
    private final List<Supplier<Tensor>> products = new ArrayList<>();
    private final List<Runnable> updates = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final StringBuilder keptAlive = new StringBuilder();
    private @Nullable Tensor dropoutSeed;
    private int dropouts;
    private boolean mayDifferentiate = true;

    private Trace(Device device, Precision precision, boolean portable) {
        this.device = device;
        this.precision = precision;
        this.portable = portable;
    }

    /** Traces in float32, and with no kernel that suits only this machine. */
    @API(status = API.Status.INTERNAL)
    public static Listing list(Function<Trace, Map<String, Tensor>> graph) {
        Trace trace = new Trace(Device.CPU, Precision.FP32, true);
        Map<String, Tensor> results = graph.apply(trace);
        Map<String, Argument> arguments = new LinkedHashMap<>();
        trace.arguments.forEach((argument, name) -> arguments.put(name.toString(), argument));
        return new Listing(List.copyOf(trace.lines), arguments, namesOf(results), namesOf(trace.marks));
    }

    private static Map<String, String> namesOf(Map<String, Tensor> tensors) {
        return ImmutableMap.copyOf(Maps.transformValues(tensors, Tensor::toString));
    }

    @API(status = API.Status.INTERNAL)
    public static Script record(Graph graph, Device device, Precision precision) {
        Trace trace = new Trace(device, precision, false);
        // DJL aborts the JVM on a bfloat16 result, and on any device it leaks its own copy to the CPU.
        List<Tensor> returned = graph.trace(trace).stream()
                .map(result -> trace.call("to", result, trace.handleOf(Device.CPU), DataTypes.FLOAT32))
                .toList();
        List<Tensor> results =
                Stream.concat(trace.kept.values().stream(), returned.stream()).toList();
        trace.lines.add("return " + literal(results) + trace.keptAlive);
        String source = """
                class M(Module):
                  __parameters__ = []
                  __buffers__ = []
                  training : bool
                  def forward(self: __torch__.M, arguments: List[Tensor]) -> List[Tensor]:
                """ + (trace.unpacking() + String.join("\n", trace.lines)).indent(4);
        return new Script(
                source, List.copyOf(trace.arguments.keySet()), List.copyOf(trace.kept.keySet()), results.size());
    }

    /** The list is emptied at once, because DJL never frees it if the call fails. */
    private String unpacking() {
        return Streams.mapWithIndex(arguments.values().stream(), (name, i) -> name + " = arguments[" + i + "]\n")
                        .collect(joining())
                + "torch.clear(arguments)\n";
    }

    /** A tensor that stays on the device between calls: a parameter, or what an earlier call {@linkplain #keep kept}. */
    public Tensor variable(String name) {
        return argument(new Variable(name));
    }

    /** The array that each call is given under this name. */
    public Tensor input(String name) {
        Tensor given = argument(new Input(name));
        if (device.isCpu()) {
            return given;
        }
        // Only a copy from pinned memory does not wait for the device's earlier work.
        return inputsOnDevice.computeIfAbsent(
                name, unused -> call("to", call("pin_memory", given), handleOf(device), DataTypes.FLOAT32, true));
    }

    /** A scalar input that stays on the CPU, so that reading it never waits for the device. */
    @API(status = API.Status.INTERNAL)
    public Tensor hostScalar(String name) {
        return argument(new Input(name));
    }

    /** An array that is the same for every call. */
    public Tensor constant(Array value) {
        return argument(new Constant(value));
    }

    /** Leaves a result on the device, as a variable for later calls. */
    public void keep(String variable, Tensor value) {
        kept.put(variable, value.detach());
    }

    /** Names a network's activations, of the shape (matrix, position, feature), for whoever traces it. */
    @API(status = API.Status.INTERNAL)
    public void mark(String layer, Tensor activations) {
        marks.put(layer, activations);
    }

    /**
     * Marks a view of activations that have another shape, and returns them. A {@link Listing} goes on from the view, so
     * that gradients reach it and changes to it count.
     */
    @API(status = API.Status.INTERNAL)
    public Tensor mark(String layer, Tensor activations, UnaryOperator<Tensor> view, UnaryOperator<Tensor> back) {
        Tensor shown = view.apply(activations);
        mark(layer, shown);
        return portable ? back.apply(shown) : activations;
    }

    @API(status = API.Status.INTERNAL)
    public Tensor marked(String layer) {
        return requireNonNull(marks.get(layer), layer).asFloat();
    }

    /** From here on, dropout acts and running statistics move. Its masks depend only on the seed, a {@link #hostScalar}. */
    @API(status = API.Status.INTERNAL)
    public void startTraining(Tensor seed) {
        dropoutSeed = seed;
    }

    /** Puts off a change to a network's state until {@link #gradients} are taken, so that all of a step sees one state. */
    @API(status = API.Status.INTERNAL)
    public void afterGradients(Runnable update) {
        updates.add(update);
    }

    /** Promises to ask for no {@link #gradients}, which allows quicker kernels from here on. */
    @API(status = API.Status.INTERNAL)
    public void forgoGradients() {
        mayDifferentiate = false;
    }

    boolean mayDifferentiate() {
        return mayDifferentiate;
    }

    @API(status = API.Status.INTERNAL)
    public boolean isTraining() {
        return dropoutSeed != null;
    }

    Tensor dropoutSeed() {
        return requireNonNull(dropoutSeed);
    }

    /** Numbers the dropouts of this graph, from 0. */
    int nextDropout() {
        return dropouts++;
    }

    /** The arithmetic of the matrix products, convolutions and attention so far, not counting any gradient. */
    @API(status = API.Status.INTERNAL)
    public Tensor multiplyAdds() {
        List<Tensor> counts = products.stream()
                .map(count -> call("scalar_tensor", count.get()))
                .toList();
        return call("sum", call("stack", counts));
    }

    void noteProduct(Tensor result, Supplier<Tensor> termsOfEachElement) {
        products.add(() -> call("mul", call("numel", result), termsOfEachElement.get()));
    }

    boolean isPortable() {
        return portable;
    }

    Device device() {
        return device;
    }

    Precision precision() {
        return precision;
    }

    /** The derivative of a scalar with respect to each of {@code inputs}. */
    @API(status = API.Status.INTERNAL)
    public List<Tensor> gradients(Tensor scalar, List<Tensor> inputs) {
        checkState(mayDifferentiate, "this trace has forgone gradients");
        Tensor optionals = call("grad", List.of(scalar), inputs);
        updates.forEach(Runnable::run);
        updates.clear();
        return IntStream.range(0, inputs.size())
                .mapToObj(i -> assign("unchecked_cast(Tensor, " + optionals + "[" + i + "])"))
                .toList();
    }

    /**
     * Calls an ATen operator. Use the methods of {@link Tensor} instead: only {@code size}, {@code narrow},
     * {@code stack}, {@code softplus} and {@code constant_pad_nd} are sure to keep working here, on tensors, whole
     * numbers and lists of either.
     */
    public Tensor call(String operator, Object... operands) {
        return callIn(ATEN, operator, operands);
    }

    Tensor callIn(String namespace, String operator, Object... operands) {
        return assign(invocation(namespace, operator, operands));
    }

    /** Calls an ATen operator that returns {@code count} tensors. */
    List<Tensor> callForList(int count, String operator, Object... operands) {
        Tensor list = call(operator, operands);
        return IntStream.range(0, count)
                .mapToObj(i -> assign(list + "[" + i + "]"))
                .toList();
    }

    /** Calls an ATen operator that changes a tensor in place. */
    void mutate(String operator, Tensor target, Object... operands) {
        lines.add(invocation(ATEN, operator, Lists.asList(target, operands).toArray()));
    }

    /** Calls an ATen operator that changes a list of tensors in place. */
    void mutateAll(String operator, List<Tensor> targets, Object... operands) {
        Tensor list = assign(literal(targets));
        mutate(operator, list, operands);
        // TorchScript sees a write to the list, not to its tensors, and drops the call unless the list is returned.
        keptAlive.append(" + ").append(list).append("[:0]");
    }

    Tensor handleOf(Device target) {
        return call("device", target.name());
    }

    private Tensor argument(Argument argument) {
        int position = arguments.size();
        return arguments.computeIfAbsent(argument, unused -> new Tensor(this, "a" + position));
    }

    private Tensor assign(String expression) {
        Tensor result = new Tensor(this, "v" + lines.size());
        lines.add(result + " = " + expression);
        return result;
    }

    private static String invocation(String namespace, String operator, Object... operands) {
        return Stream.of(operands).map(Trace::literal).collect(joining(", ", namespace + "." + operator + "(", ")"));
    }

    static String literal(Object operand) {
        if (operand instanceof List<?> list) {
            return list.stream().map(Trace::literal).collect(joining(", ", "[", "]"));
        }
        if (operand instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        if (operand instanceof String text) {
            return '"' + text + '"';
        }
        checkArgument(
                operand instanceof Tensor
                        || operand instanceof Number
                        || operand instanceof Scalar
                        || operand instanceof Keyword,
                "%s is not a script value",
                operand);
        return operand.toString();
    }
}
