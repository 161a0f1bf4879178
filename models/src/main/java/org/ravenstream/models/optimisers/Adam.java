package org.ravenstream.models.optimisers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.InPlace;
import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** Adam with decoupled weight decay (Loshchilov and Hutter 2019), through libtorch's fused kernel. */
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
        List<InPlace.AdamOperands> moments = parameters.stream()
                .map(parameter -> new InPlace.AdamOperands(
                        parameter.in(trace).detach(),
                        gradient.apply(parameter),
                        trace.variable(MEAN + parameter.name()),
                        trace.variable(SQUARE + parameter.name())))
                .toList();
        InPlace.adamW(moments, step, Scalar.of(rateScale.times(rate)), BETA1, beta2, weightDecay, epsilon);
    }
}
