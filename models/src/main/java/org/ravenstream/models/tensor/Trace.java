package org.ravenstream.models.tensor;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records tensor operations as a TorchScript method that takes one list of tensors and returns another. */
public final class Trace {
    /** Where an element of the method's argument list comes from. */
    public sealed interface Argument {}

    /** A tensor that stays in the session between calls: a weight, or optimiser state. */
    public record Variable(String name) implements Argument {}

    /** An array given with each call. */
    public record Input(String name) implements Argument {}

    /** An array that is the same for every call. */
    public record Constant(Array value) implements Argument {}

    /** A traced graph: the source of a TorchScript class {@code M}, and the arguments of its {@code forward}. */
    public record Script(String source, List<Argument> arguments) {}

    private final Map<Argument, Tensor> arguments = new LinkedHashMap<>();
    private final List<String> lines = new ArrayList<>();
    private final StringBuilder keptAlive = new StringBuilder();

    private Trace() {}

    public static Script record(Graph graph) {
        Trace trace = new Trace();
        List<Tensor> results = graph.trace(trace);
        trace.lines.add("return " + literal(results) + trace.keptAlive);
        String source = """
                class M(Module):
                  __parameters__ = []
                  __buffers__ = []
                  training : bool
                  def forward(self: __torch__.M, arguments: List[Tensor]) -> List[Tensor]:
                """ + String.join("\n", trace.lines).indent(4);
        return new Script(source, List.copyOf(trace.arguments.keySet()));
    }

    public Tensor variable(String name) {
        return argument(new Variable(name));
    }

    public Tensor input(String name) {
        return argument(new Input(name));
    }

    public Tensor constant(Array value) {
        return argument(new Constant(value));
    }

    /** The derivative of a scalar with respect to each of {@code inputs}. */
    public List<Tensor> gradients(Tensor scalar, List<Tensor> inputs) {
        Tensor optionals = call("grad", List.of(scalar), inputs);
        return IntStream.range(0, inputs.size())
                .mapToObj(i -> assign("unchecked_cast(Tensor, " + optionals + "[" + i + "])"))
                .toList();
    }

    /** Calls an ATen operator. Arguments are tensors, numbers, booleans, lists, keywords or {@link Keyword#NONE}. */
    public Tensor call(String operator, Object... operands) {
        return assign(invocation(operator, operands));
    }

    /** Calls an ATen operator that returns {@code count} tensors. */
    public List<Tensor> callForList(int count, String operator, Object... operands) {
        Tensor list = call(operator, operands);
        return IntStream.range(0, count)
                .mapToObj(i -> assign(list + "[" + i + "]"))
                .toList();
    }

    /** Calls an ATen operator that changes a tensor in place. */
    public void mutate(String operator, Tensor target, Object... operands) {
        lines.add(invocation(operator, Lists.asList(target, operands).toArray()));
    }

    /** Calls an ATen operator that changes a list of tensors in place. */
    public void mutateAll(String operator, List<Tensor> targets, Object... operands) {
        Tensor list = assign(literal(targets));
        mutate(operator, list, operands);
        // TorchScript sees a write to the list, not to its tensors, and drops the call unless the list is returned.
        keptAlive.append(" + ").append(list).append("[:0]");
    }

    private Tensor argument(Argument argument) {
        int position = arguments.size();
        return arguments.computeIfAbsent(argument, unused -> assign("arguments[" + position + "]"));
    }

    private Tensor assign(String expression) {
        Tensor result = new Tensor(this, "v" + lines.size());
        lines.add(result + " = " + expression);
        return result;
    }

    private static String invocation(String operator, Object... operands) {
        return Stream.of(operands).map(Trace::literal).collect(joining(", ", "torch." + operator + "(", ")"));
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
                operand instanceof Tensor || operand instanceof Number || operand instanceof Keyword,
                "%s is not a script value",
                operand);
        return operand.toString();
    }
}
