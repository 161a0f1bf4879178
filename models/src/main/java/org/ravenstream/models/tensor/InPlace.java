package org.ravenstream.models.tensor;

import java.util.Collections;
import java.util.List;

/** The operations that change tensors, for optimisers and running statistics. */
public final class InPlace {
    private InPlace() {}

    /** One parameter under Adam, with the running means of its gradient and of that gradient's square. */
    public record AdamOperands(Tensor weights, Tensor gradient, Tensor mean, Tensor square) {}

    public static void assign(Tensor target, Tensor value) {
        target.trace().mutate("copy_", target, value);
    }

    /** Moves each target this share of the way to its goal. */
    public static void moveTowards(List<Tensor> targets, List<Tensor> goals, Scalar share) {
        targets.get(0).trace().mutateAll("_foreach_lerp_", targets, goals, share);
    }

    /** One step of AdamW (Loshchilov and Hutter 2019) for all the parameters, in one kernel. */
    public static void adamW(
            List<AdamOperands> parameters,
            Tensor step,
            Scalar rate,
            double beta1,
            double beta2,
            double decay,
            double epsilon) {
        step.trace()
                .mutateAll(
                        "_fused_adamw_",
                        parameters.stream().map(AdamOperands::weights).toList(),
                        // The kernel walks raw memory, and would misread a transposed gradient.
                        parameters.stream()
                                .map(one -> one.gradient().contiguous())
                                .toList(),
                        parameters.stream().map(AdamOperands::mean).toList(),
                        parameters.stream().map(AdamOperands::square).toList(),
                        List.of(),
                        Collections.nCopies(parameters.size(), step),
                        Keyword.of("lr", rate),
                        Keyword.of("beta1", beta1),
                        Keyword.of("beta2", beta2),
                        Keyword.of("weight_decay", decay),
                        Keyword.of("eps", epsilon),
                        Keyword.of("amsgrad", false),
                        Keyword.of("maximize", false));
    }
}
