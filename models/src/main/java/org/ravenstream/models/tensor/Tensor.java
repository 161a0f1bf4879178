package org.ravenstream.models.tensor;

import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A symbolic tensor. It holds no numbers and no native memory: each operation adds a line to its {@link Trace}.
 * Operations broadcast and count axes as PyTorch's do.
 */
@API(status = API.Status.STABLE)
public final class Tensor {

    private final Trace trace;
    private final String name;

    Tensor(Trace trace, String name) {
        this.trace = trace;
        this.name = name;
    }

    /** Joins tensors along an axis that they have. */
    public static Tensor concat(int axis, Tensor... parts) {
        return parts[0].trace.call("cat", List.of(parts), axis);
    }

    /** Joins tensors of one shape along a new axis. */
    public static Tensor stack(int axis, List<Tensor> parts) {
        return parts.get(0).trace.call("stack", parts, axis);
    }

    /** The trace that records this tensor, for other operands. */
    public Trace trace() {
        return trace;
    }

    public Tensor plus(Tensor other) {
        return trace.call("add", this, other);
    }

    public Tensor plus(double number) {
        return trace.call("add", this, number);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor plus(Scalar k) {
        return trace.call("add", this, k);
    }

    /** this + k·b, in one pass. */
    @API(status = API.Status.INTERNAL)
    public Tensor plusMultiple(Scalar k, Tensor b) {
        return trace.call("add", this, b, Keyword.of("alpha", k));
    }

    /** this + k·a·b for matrices a and b, in one pass. */
    @API(status = API.Status.INTERNAL)
    public Tensor plusMatmul(int k, Tensor a, Tensor b) {
        return trace.call("addmm", this, a, b, Keyword.of("alpha", k));
    }

    /** this + a ⊙ b, in one pass. */
    public Tensor plusProduct(Tensor a, Tensor b) {
        return trace.call("addcmul", this, a, b);
    }

    public Tensor minus(Tensor other) {
        return trace.call("sub", this, other);
    }

    public Tensor oneMinus() {
        return trace.call("rsub", this, 1.0);
    }

    public Tensor times(Tensor other) {
        return trace.call("mul", this, other);
    }

    public Tensor times(double number) {
        return trace.call("mul", this, number);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor times(Scalar k) {
        return trace.call("mul", this, k);
    }

    public Tensor over(Tensor other) {
        return trace.call("div", this, other);
    }

    public Tensor negate() {
        return trace.call("neg", this);
    }

    public Tensor square() {
        return times(this);
    }

    public Tensor sqrt() {
        return trace.call("sqrt", this);
    }

    public Tensor reciprocal() {
        return trace.call("reciprocal", this);
    }

    public Tensor exp() {
        return trace.call("exp", this);
    }

    public Tensor log() {
        return trace.call("log", this);
    }

    public Tensor sin() {
        return trace.call("sin", this);
    }

    public Tensor cos() {
        return trace.call("cos", this);
    }

    public Tensor tanh() {
        return trace.call("tanh", this);
    }

    /** Overwrites this tensor, which nothing else may use. */
    public Tensor reluInPlace() {
        return trace.call("relu_", this);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor leakyRelu(double slope) {
        return trace.call("leaky_relu", this, slope);
    }

    public Tensor silu() {
        return trace.call("silu", this);
    }

    /** GELU, in its tanh approximation. */
    public Tensor tanhGelu() {
        return trace.call("gelu", this, Keyword.of("approximate", "tanh"));
    }

    public Tensor softplus() {
        return trace.call("softplus", this);
    }

    public Tensor logSigmoid() {
        return trace.call("log_sigmoid", this);
    }

    public Tensor atLeast(double floor) {
        return trace.call("clamp_min", this, floor);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor atLeast(Scalar floor) {
        return trace.call("clamp_min", this, floor);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor atMost(Scalar ceiling) {
        return trace.call("clamp_max", this, ceiling);
    }

    public Tensor atMost(double ceiling) {
        return trace.call("clamp_max", this, ceiling);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor isFinite() {
        return trace.call("isfinite", this);
    }

    /** With 0 for NaN, and ±{@code largest} for the infinities. */
    @API(status = API.Status.INTERNAL)
    public Tensor madeFinite(double largest) {
        return trace.call("nan_to_num", this, 0.0, largest, -largest);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor zerosLike() {
        return trace.call("zeros_like", this);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor onesLike() {
        return trace.call("ones_like", this);
    }

    /** {@code below} where this is less than the threshold, and {@code otherwise} elsewhere. */
    @API(status = API.Status.INTERNAL)
    public Tensor ifLessThan(double threshold, Tensor below, Tensor otherwise) {
        return trace.call("where", trace.call("lt", this, threshold), below, otherwise);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor sum() {
        return trace.call("sum", this);
    }

    public Tensor sum(int axis) {
        return trace.call("sum", this, List.of(axis));
    }

    public Tensor max(int axis) {
        return trace.call("amax", this, List.of(axis));
    }

    @API(status = API.Status.INTERNAL)
    public Tensor argmax(int axis) {
        return trace.call("argmax", this, axis);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor argmin(int axis) {
        return trace.call("argmin", this, axis);
    }

    public Tensor mean() {
        return trace.call("mean", this);
    }

    public Tensor mean(Integer... axes) {
        return trace.call("mean", this, List.of(axes));
    }

    /** The Euclidean norm of all elements. */
    public Tensor norm() {
        return trace.call("linalg_vector_norm", this);
    }

    /** Over the last axis. */
    public Tensor logSoftmax() {
        return trace.call("log_softmax", asFloat(), -1);
    }

    /** Normalises the last axis, with no learned scale or shift. */
    public Tensor layerNorm(int width, double epsilon) {
        return trace.call("layer_norm", asFloat(), List.of(width), Keyword.NONE, Keyword.NONE, epsilon);
    }

    public Tensor matmul(Tensor other) {
        return product(trace.call("matmul", asFloat(), other.asFloat()));
    }

    /** this · weightᵀ. */
    public Tensor linear(Tensor weight) {
        return product(trace.call("linear", asFactor(), weight.asFactor()));
    }

    /** this · weightᵀ + bias. */
    public Tensor linear(Tensor weight, Tensor bias) {
        return product(trace.call("linear", asFactor(), weight.asFactor(), bias.asFactor()));
    }

    /** The same map of (matrix, token, feature), for when there are hundreds of tokens in all. */
    @API(status = API.Status.INTERNAL)
    public Tensor linearOverTokens(Tensor weight, Tensor bias) {
        return OneDnn.serves(trace) ? product(OneDnn.linear(this, weight, bias)) : linear(weight, bias);
    }

    /** The {@link #tanhGelu} of {@link #linearOverTokens}. */
    @API(status = API.Status.INTERNAL)
    public Tensor geluOverTokens(Tensor weight, Tensor bias) {
        return OneDnn.serves(trace)
                ? product(OneDnn.geluOfLinear(this, weight, bias))
                : linear(weight, bias).tanhGelu();
    }

    /** A convolution of (picture, channel, height, width), padded so that only the stride changes the size. */
    public Tensor convolve(Tensor weight, @Nullable Tensor bias, int kernel, int stride) {
        return convolvePadded(weight, bias, kernel, kernel / 2, stride);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor convolvePadded(Tensor weight, @Nullable Tensor bias, int kernel, int padding, int stride) {
        if (kernel == 1 && stride > 1) {
            // With few channels, oneDNN's gradient of this overruns a buffer, so we skip the pixels ourselves.
            Tensor rows = trace.call("slice", this, 2, 0, Keyword.NONE, stride);
            return trace.call("slice", rows, 3, 0, Keyword.NONE, stride).convolvePadded(weight, bias, 1, 0, 1);
        }
        Tensor result = trace.call(
                "conv2d",
                asFactor(),
                weight.asFactor(),
                bias == null ? Keyword.NONE : bias.asFactor(),
                List.of(stride, stride),
                List.of(padding, padding));
        trace.noteProduct(result, () -> trace.call("numel", weight.slice(0, 0, 1)));
        return result;
    }

    /** Unmasked scaled dot-product attention, with this as the queries; all are (batch, head, token, feature). */
    public Tensor attend(Tensor keys, Tensor values) {
        return attention(
                trace.call("scaled_dot_product_attention", asFactor(), keys.asFactor(), values.asFactor()), keys);
    }

    /** The same, where a token sees only itself and earlier ones. The attention weights have this dropout. */
    public Tensor attendCausally(Tensor keys, Tensor values, int headWidth, double dropout) {
        if (dropout == 0 || !trace.isTraining()) {
            Tensor fused = trace.call(
                    "scaled_dot_product_attention",
                    asFactor(),
                    keys.asFactor(),
                    values.asFactor(),
                    Keyword.of("is_causal", true));
            return attention(fused, keys);
        }
        // The fused kernel would draw its mask from the process's one generator.
        Tensor scores = trace.call("matmul", times(1 / Math.sqrt(headWidth)), keys.transpose());
        Tensor future =
                trace.call("triu", trace.call("full_like", scores.slice(0, 0, 1).slice(1, 0, 1), -1e30), 1);
        Tensor weights =
                trace.call("softmax", scores.plus(future).asFloat(), -1).dropout(dropout);
        return attention(trace.call("matmul", weights.asFactor(), values), keys);
    }

    /** In training, zeroes this share of the elements and scales up the others. */
    public Tensor dropout(double share) {
        return share == 0 || !trace.isTraining() ? this : Dropout.of(this, share);
    }

    /** The mean cross-entropy of these logits, (item, class), given each item's class. */
    public Tensor crossEntropy(Tensor classes) {
        return trace.call("cross_entropy_loss", asFloat(), classes.asIndices());
    }

    public Tensor reshape(Integer... shape) {
        return trace.call("reshape", this, List.of(shape));
    }

    /** Joins this axis and all later ones. */
    @API(status = API.Status.INTERNAL)
    public Tensor flatten(int axis) {
        return trace.call("flatten", this, axis);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor unflatten(int axis, Integer... sizes) {
        return trace.call("unflatten", this, axis, List.of(sizes));
    }

    @API(status = API.Status.INTERNAL)
    public Tensor repeat(Integer... times) {
        return trace.call("repeat", this, List.of(times));
    }

    public Tensor permute(Integer... axes) {
        return trace.call("permute", this, List.of(axes));
    }

    /** Swaps the last two axes. */
    public Tensor transpose() {
        return trace.call("transpose", this, -2, -1);
    }

    public Tensor expand(Integer... shape) {
        return trace.call("expand", this, List.of(shape));
    }

    public Tensor unsqueeze(int axis) {
        return trace.call("unsqueeze", this, axis);
    }

    /** As in Python: {@code to} is left out, and a negative index counts from the end. */
    public Tensor slice(int axis, int from, int to) {
        return trace.call("slice", this, axis, from, to);
    }

    /** A slice that is as long as {@code other} is along the same axis. */
    public Tensor sliceLike(int axis, int from, Tensor other) {
        return narrow(axis, Scalar.of(from), Scalar.lengthOf(other, axis));
    }

    /** Adds tokens of zeros at either end of (sequence, token, feature). */
    public Tensor padTokens(int before, int after) {
        return trace.call("constant_pad_nd", this, List.of(0, 0, before, after));
    }

    @API(status = API.Status.INTERNAL)
    public Tensor slice(int axis, Scalar from, Scalar to) {
        return trace.call("slice", this, axis, from, to);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor narrow(int axis, Scalar from, Scalar length) {
        return trace.call("narrow", this, axis, from, length);
    }

    /** The last entry along an axis, without that axis. */
    @API(status = API.Status.INTERNAL)
    public Tensor last(int axis) {
        return trace.call("select", this, axis, -1);
    }

    /** Cuts an axis into equal parts. */
    public List<Tensor> chunks(int count, int axis) {
        return trace.callForList(count, "chunk", this, count, axis);
    }

    /** Cuts the last axis into parts of these sizes. */
    public List<Tensor> split(Integer... sizes) {
        return trace.callForList(sizes.length, "split_with_sizes", this, List.of(sizes), -1);
    }

    /** The first {@code count} entries along an axis, each without that axis. */
    public List<Tensor> unbind(int count, int axis) {
        return trace.callForList(count, "unbind", this, axis);
    }

    /** The rows of this table that {@code indices} name, in the shape of the indices. */
    public Tensor lookUp(Tensor indices) {
        return trace.call("embedding", this, indices.asIndices());
    }

    /** The entries along an axis that a vector of indices names. */
    public Tensor select(int axis, Tensor indices) {
        return trace.call("index_select", this, axis, indices.asIndices());
    }

    /** Turns these indices, (item, index), into rows of so many numbers: 1 at each index, and 0 elsewhere. */
    @API(status = API.Status.INTERNAL)
    public Tensor multiHot(int classes) {
        Tensor zeros = trace.call("new_zeros", this, List.of(size(0), classes));
        return trace.call("scatter_", zeros, 1, asIndices(), 1.0);
    }

    /** The entries of this matrix that a vector of rows and one of columns name. */
    public Tensor pick(Tensor rows, Tensor columns) {
        return reshape(-1).select(0, rows.asIndices().times(size(1)).plus(columns.asIndices()));
    }

    /** The same numbers, through which no gradient flows. */
    public Tensor detach() {
        return trace.call("detach", this);
    }

    public Tensor contiguous() {
        return trace.call("contiguous", this);
    }

    /** The same pictures or kernels, laid out as convolutions are quickest. Their results keep that layout. */
    @API(status = API.Status.INTERNAL)
    public Tensor channelsLast() {
        return permute(0, 2, 3, 1).contiguous().permute(0, 3, 1, 2); // (B, C, H, W), stored as (B, H, W, C)
    }

    /** The same numbers, as something that {@link Trace#gradients} can differentiate by. */
    @API(status = API.Status.INTERNAL)
    public Tensor differentiable() {
        return trace.call("requires_grad_", detach());
    }

    /** A network's activations in float32, whatever the precision. */
    public Tensor asFloat() {
        return trace.precision() == Precision.BF16 ? trace.call("to", this, DataTypes.FLOAT32) : this;
    }

    /** Small whole numbers at a byte each, for storage. */
    @API(status = API.Status.INTERNAL)
    public Tensor asBytes() {
        return trace.call("to", this, DataTypes.INT8);
    }

    @API(status = API.Status.INTERNAL)
    public Tensor fromBytes() {
        return trace.call("to", this, DataTypes.FLOAT32);
    }

    /** An axis's length, as a whole number of the script. */
    Tensor size(int axis) {
        return trace.call("size", this, axis);
    }

    private Tensor product(Tensor result) {
        trace.noteProduct(result, () -> size(-1));
        return result;
    }

    private Tensor attention(Tensor result, Tensor keys) {
        trace.noteProduct(result, () -> trace.call("mul", keys.size(-2), 2));
        return result;
    }

    private Tensor asFactor() {
        return trace.precision() == Precision.BF16 ? trace.call("to", this, DataTypes.BFLOAT16) : this;
    }

    Tensor asIndices() {
        return trace.call("to", this, DataTypes.INT64);
    }

    @Override
    public String toString() {
        return name;
    }
}
