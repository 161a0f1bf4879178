package org.ravenstream.models.forward;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Trace;

/** All that the Python package needs besides the weights, as maps, lists, text and numbers. */
public final class Description {
    private static final Input LABELS = new Input(
            Condition.INPUT,
            Input.Kind.NUMBER,
            List.of(),
            List.of(Range.closed(0, Condition.LABELS - 1)),
            "the rule of each matrix");

    private Description() {}

    /** A run's settings reach the lines only as numbers, so an archive cannot write to them. */
    public static Map<String, Object> of(String name, Model model, Settings settings) {
        Forward forward = Forward.of(model);
        Trace.Listing listing = Trace.list(forward.outputs());
        List<Input> inputs = new ArrayList<>(forward.inputs());
        if (settings.get(TrainingSettings.CONDITIONAL)) {
            inputs.add(LABELS);
        }
        return ImmutableMap.of(
                "model", name,
                "parameters",
                        model.parameters().stream().map(Description::describe).toList(),
                "inputs", inputs.stream().map(Description::describe).toList(),
                "arguments", ImmutableMap.copyOf(Maps.transformValues(listing.arguments(), Description::describe)),
                "lines", listing.lines(),
                "outputs", pairs(listing.results()),
                "layers", pairs(listing.layers()));
    }

    private static Map<String, Object> describe(Parameter parameter) {
        return Map.of("name", parameter.name(), "shape", parameter.shape(), "trainable", parameter.trainable());
    }

    private static Map<String, Object> describe(Input input) {
        return Map.of(
                "name",
                input.name(),
                "kind",
                Ascii.toLowerCase(input.kind().name()),
                "shape",
                input.shape(),
                "least",
                Lists.transform(input.ranges(), Range::lowerEndpoint),
                "most",
                Lists.transform(input.ranges(), Range::upperEndpoint),
                "meaning",
                input.meaning());
    }

    private static Map<String, Object> describe(Trace.Argument argument) {
        if (argument instanceof Trace.Variable variable) {
            return Map.of("parameter", variable.name());
        }
        if (argument instanceof Trace.Input input) {
            return Map.of("input", input.name());
        }
        Array constant = ((Trace.Constant) argument).value();
        ByteBuffer bytes =
                ByteBuffer.allocate(Float.BYTES * constant.values().length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(constant.values());
        return Map.of("constant", Base64.getEncoder().encodeToString(bytes.array()), "shape", constant.shape());
    }

    /** Their order matters, and JSON does not promise an object's. */
    private static List<List<String>> pairs(Map<String, String> names) {
        return names.entrySet().stream()
                .map(entry -> List.of(entry.getKey(), entry.getValue()))
                .toList();
    }
}
