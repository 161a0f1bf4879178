package org.ravenstream.models.optimisers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** Changes parameters in place, given their gradients. {@link Optimisers#of} makes one. */
@API(status = API.Status.STABLE)
public interface Optimiser {
    /** The variables that it keeps between steps, with their shapes. All start at zero. */
    @API(status = API.Status.INTERNAL)
    Map<String, List<Integer>> state();

    /**
     * Records one update.
     *
     * @param step counts from 1
     * @param rateScale the schedule's factor on the learning rate, as a {@link Trace#hostScalar}
     */
    @API(status = API.Status.INTERNAL)
    void update(Function<Parameter, Tensor> gradient, Tensor step, Tensor rateScale);

    /** Applies two optimisers, each to its own parameters. */
    @API(status = API.Status.INTERNAL)
    default Optimiser and(Optimiser other) {
        Optimiser first = this;
        return new Optimiser() {
            @Override
            public Map<String, List<Integer>> state() {
                Map<String, List<Integer>> state = new HashMap<>(first.state());
                state.putAll(other.state());
                return state;
            }

            @Override
            public void update(Function<Parameter, Tensor> gradient, Tensor step, Tensor rateScale) {
                first.update(gradient, step, rateScale);
                other.update(gradient, step, rateScale);
            }
        };
    }
}
