package org.ravenstream.models.edm;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Norm;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Tensor;

/** A residual block of the UNet, which may resample first and attend last. */
final class UNetBlock {
    /** The gain of a branch's last convolution, so that the block starts near the identity. */
    static final double NEAR_ZERO = 1e-5;

    private static final double HALF_POWER = Math.sqrt(0.5);
    private static final double NORM_EPSILON = 1e-6;

    /** What all of a network's blocks share. */
    record Context(Parameters parameters, int embeddingWidth, double dropout) {}

    private record Attention(Norm norm, Convolution queryKeyValue, Convolution projection) {}

    private final String name;
    private final int outputs;
    private final int side;
    private final double dropout;
    private final Optional<UnaryOperator<Tensor>> resampler;
    private final Norm firstNorm;
    private final Convolution first;
    private final Linear affine;
    private final Norm secondNorm;
    private final Convolution second;
    private final Optional<Convolution> skip;
    private final Optional<Attention> attention;

    /** The side is that of the block's result. */
    UNetBlock(
            Context context,
            String name,
            int inputs,
            int outputs,
            int side,
            Optional<UnaryOperator<Tensor>> resampler,
            boolean attends) {
        Parameters parameters = context.parameters();
        this.name = name;
        this.outputs = outputs;
        this.side = side;
        this.resampler = resampler;
        dropout = context.dropout();
        firstNorm = norm(parameters, name + ".norm0", inputs);
        first = Convolution.of(parameters, name + ".conv0", inputs, outputs, 3, 1);
        affine = Linear.xavier(parameters, name + ".affine", context.embeddingWidth(), outputs);
        secondNorm = norm(parameters, name + ".norm1", outputs);
        second = Convolution.of(parameters, name + ".conv1", outputs, outputs, 3, NEAR_ZERO);
        skip = inputs != outputs || resampler.isPresent()
                ? Optional.of(Convolution.of(parameters, name + ".skip", inputs, outputs, 1, 1))
                : Optional.empty();
        attention = attends
                ? Optional.of(new Attention(
                        norm(parameters, name + ".norm2", outputs),
                        Convolution.of(parameters, name + ".qkv", outputs, 3 * outputs, 1, Math.sqrt(0.2)),
                        Convolution.of(parameters, name + ".proj", outputs, outputs, 1, NEAR_ZERO)))
                : Optional.empty();
        if (resampler.isPresent()) {
            // Unused here, but PyTorch expects them in a checkpoint.
            for (String owner : List.of(".conv0", ".skip")) {
                parameters.addFrozen(name + owner + ".resample_filter", Initialiser.constant(1.0 / 9), 1, 1, 3, 3);
            }
        }
    }

    static Norm norm(Parameters parameters, String name, int channels) {
        return Norm.of(parameters, name, channels, NORM_EPSILON);
    }

    static Tensor normalise(Norm norm, Tensor x) {
        return norm.overGroups(x, Math.min(32, norm.weight().size() / 4));
    }

    String name() {
        return name;
    }

    int outputs() {
        return outputs;
    }

    List<Parameter> hiddenMatrices() {
        return Stream.concat(
                        Stream.of(first, second),
                        attention.stream().flatMap(own -> Stream.of(own.queryKeyValue(), own.projection())))
                .map(Convolution::weight)
                .toList();
    }

    Tensor apply(Tensor x, Tensor embedding) {
        UnaryOperator<Tensor> resample = resampler.orElse(UnaryOperator.identity());
        Tensor h = first.apply(resample.apply(normalise(firstNorm, x).silu()), side)
                .plus(affine.apply(embedding).reshape(-1, outputs, 1, 1)); // (B, C, 1, 1)
        h = second.apply(normalise(secondNorm, h).silu().dropout(dropout), side);
        Tensor sum = h.plus(skip.map(convolution -> convolution.apply(resample.apply(x), side))
                        .orElse(x))
                .times(HALF_POWER);
        Tensor result = attention
                .map(own -> sum.plus(attend(own, sum)).times(HALF_POWER))
                .orElse(sum);
        return x.trace()
                .mark(
                        name,
                        result,
                        picture -> picture.reshape(-1, outputs, side * side).transpose(), // (B, T, C)
                        tokens -> tokens.transpose().reshape(-1, outputs, side, side)); // (B, C, side, side)
    }

    /** One head over the positions. Channels are in the order feature, then query, key or value. */
    private Tensor attend(Attention own, Tensor x) {
        List<Tensor> qkv = own.queryKeyValue()
                .apply(normalise(own.norm(), x), side)
                .reshape(-1, 1, outputs, 3, side * side) // (B, 1, C, 3, T)
                .permute(3, 0, 1, 4, 2) // (3, B, 1, T, C)
                .contiguous()
                .unbind(3, 0);
        Tensor attended = qkv.get(0).attend(qkv.get(1), qkv.get(2)).transpose(); // (B, 1, C, T)
        return own.projection().apply(attended.reshape(-1, outputs, side, side), side); // (B, C, side, side)
    }
}
