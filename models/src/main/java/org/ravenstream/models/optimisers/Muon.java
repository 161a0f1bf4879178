package org.ravenstream.models.optimisers;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.InPlace;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** Muon (Jordan et al. 2024): Nesterov momentum, with each matrix's update made nearly orthogonal. */
public record Muon(List<Parameter> matrices, double rate) implements Optimiser {
    private static final double MOMENTUM = 0.95;
    private static final double WEIGHT_DECAY = 0.02;
    private static final int NEWTON_SCHULZ_STEPS = 5;
    private static final String VELOCITY = "muon.velocity.";

    @Override
    public Map<String, List<Integer>> state() {
        return matrices.stream().collect(Collectors.toMap(matrix -> VELOCITY + matrix.name(), Parameter::shape));
    }

    @Override
    public void update(Function<Parameter, Tensor> gradient, Tensor step, Tensor rateScale) {
        Trace trace = step.trace();
        Tensor scheduledRate = rateScale.times(rate);
        Tensor shrink = scheduledRate.times(WEIGHT_DECAY).oneMinus();
        for (Parameter matrix : matrices) {
            Tensor g = gradient.apply(matrix);
            Tensor m = trace.variable(VELOCITY + matrix.name());
            InPlace.assign(m, m.times(MOMENTUM).plus(g));
            // A convolution counts as a matrix with a row for each output channel.
            int rows = matrix.shape().get(0);
            Tensor direction = g.plus(m.times(MOMENTUM)).reshape(rows, -1); // (rows, columns)
            double aspect = (double) rows * rows / matrix.size();
            Tensor update = aspect > 1
                    ? orthogonalise(direction.transpose()).transpose().times(Math.sqrt(aspect))
                    : orthogonalise(direction);
            Tensor shaped = update.reshape(matrix.shape().toArray(Integer[]::new));
            Tensor weights = matrix.in(trace).detach();
            InPlace.assign(weights, weights.times(shrink).minus(shaped.times(scheduledRate)));
        }
    }

    /** A quintic Newton–Schulz iteration, which drives the singular values of a wide matrix towards 1. */
    private static Tensor orthogonalise(Tensor wide) {
        Tensor x = wide.over(wide.norm().plus(1e-7));
        for (int i = 0; i < NEWTON_SCHULZ_STEPS; i++) {
            Tensor gram = x.matmul(x.transpose());
            x = x.times(3.4445)
                    .plus(gram.times(-4.775)
                            .plus(gram.matmul(gram).times(2.0315))
                            .matmul(x));
        }
        return x;
    }
}
