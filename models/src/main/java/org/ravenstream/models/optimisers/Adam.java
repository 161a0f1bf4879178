package org.ravenstream.models.optimisers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Keyword;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** Adam with decoupled weight decay, through libtorch's fused kernel. */
public record Adam(List<Parameter> parameters, double rate, double beta2, double epsilon, double weightDecay)
        implements Optimiser {
    private static final double BETA1 = 0.9;

    private static final String MEAN = "adam.mean.";
    private static final String SQUARE = "adam.square.";

    @Override
    public Map<String, List<Integer>> state() {
        Map<String, List<Integer>> state = new HashMap<>();
        for (Parameter parameter : parameters) {
            state.put(MEAN + parameter.name(), parameter.shape());
            state.put(SQUARE + parameter.name(), parameter.shape());
        }
        return state;
    }

    @Override
    public void update(Function<Parameter, Tensor> gradient, Tensor step, Tensor rateScale) {
        Trace trace = step.trace();
        trace.mutateAll(
                "_fused_adamw_",
                each(parameter -> parameter.in(trace).detach()),
                // The kernel walks raw memory, and would misread a transposed gradient.
                each(parameter -> gradient.apply(parameter).contiguous()),
                each(parameter -> trace.variable(MEAN + parameter.name())),
                each(parameter -> trace.variable(SQUARE + parameter.name())),
                List.of(),
                each(parameter -> step),
                Keyword.of("lr", Keyword.number(rateScale.times(rate))),
                Keyword.of("beta1", BETA1),
                Keyword.of("beta2", beta2),
                Keyword.of("weight_decay", weightDecay),
                Keyword.of("eps", epsilon),
                Keyword.of("amsgrad", false),
                Keyword.of("maximize", false));
    }

    private List<Tensor> each(Function<Parameter, Tensor> tensor) {
        return parameters.stream().map(tensor).toList();
    }
}
