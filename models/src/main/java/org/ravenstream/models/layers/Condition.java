package org.ravenstream.models.layers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/**
 * A learned vector for each label. A network that is not rule-conditional has one, and its labels are all 0. To a
 * network, a label is only a number.
 */
@API(status = API.Status.STABLE)
public record Condition(Parameter table) {
    /** The number of labels of a rule-conditional network. */
    @API(status = API.Status.INTERNAL)
    public static final int LABELS = 40;

    /** The name of the input that holds the labels of a batch. */
    @API(status = API.Status.INTERNAL)
    public static final String INPUT = "labels";

    /** The number of rows that the table needs in a run with these settings. */
    public static int labelCount(Settings settings) {
        return settings.get(TrainingSettings.CONDITIONAL) ? LABELS : 1;
    }

    /** A graph's inputs, with each matrix's label added. */
    @API(status = API.Status.INTERNAL)
    public static Map<String, Array> withLabels(Map<String, Array> inputs, List<Integer> labels) {
        Map<String, Array> all = new HashMap<>(inputs);
        all.put(INPUT, Array.tabulate(List.of(labels.size()), labels::get));
        return all;
    }

    @API(status = API.Status.INTERNAL)
    public static Tensor labels(Trace trace) {
        return trace.input(INPUT);
    }

    /** The vectors of a batch, as (matrix, width). */
    public Tensor in(Trace trace) {
        return table.in(trace).lookUp(labels(trace));
    }
}
