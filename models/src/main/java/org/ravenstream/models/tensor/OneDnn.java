package org.ravenstream.models.tensor;

import java.util.List;

/**
 * Affine maps of (matrix, token, feature) through oneDNN. libtorch would give them to MKL, which shuns AVX-512 on AMD's
 * CPUs and cannot fuse an activation.
 */
final class OneDnn {
    private OneDnn() {}

    static boolean serves(Trace trace) {
        return !trace.isPortable() && trace.device().isX86() && trace.precision() != Precision.BF16;
    }

    static Tensor linear(Tensor x, Tensor weight, Tensor bias) {
        return x.trace().mayDifferentiate() ? asConvolution(x, weight, bias) : fused(x, weight, bias, "none", "");
    }

    static Tensor geluOfLinear(Tensor x, Tensor weight, Tensor bias) {
        return x.trace().mayDifferentiate()
                ? asConvolution(x, weight, bias).tanhGelu()
                : fused(x, weight, bias, "gelu", "tanh");
    }

    /** This operator has no gradient. */
    private static Tensor fused(Tensor x, Tensor weight, Tensor bias, String activation, String variant) {
        return x.trace()
                .callIn(
                        "ops.mkldnn",
                        "_linear_pointwise",
                        x.detach(),
                        weight.detach(),
                        bias.detach(),
                        activation,
                        Keyword.NO_NUMBERS,
                        variant);
    }

    private static Tensor asConvolution(Tensor x, Tensor weight, Tensor bias) {
        Trace trace = x.trace();
        Tensor picture = trace.call("reshape", x, List.of(1, 1, -1, x.size(-1))) // (1, 1, B·T, inputs)
                .permute(0, 3, 1, 2); // (1, inputs, 1, B·T)
        // A dilation does nothing to a kernel of one pixel, but without one libtorch turns back to MKL.
        Tensor mapped = trace.call(
                "conv2d",
                picture,
                weight.unsqueeze(-1).unsqueeze(-1),
                bias,
                List.of(1, 1),
                List.of(0, 0),
                List.of(2, 2));
        Tensor tokens = mapped.permute(0, 2, 3, 1); // (1, 1, B·T, outputs)
        return trace.call("reshape", tokens, List.of(x.size(0), x.size(1), -1)); // (B, T, outputs)
    }
}
