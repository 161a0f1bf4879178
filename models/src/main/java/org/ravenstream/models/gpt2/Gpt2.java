package org.ravenstream.models.gpt2;

import com.google.common.cache.Cache;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Norm;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.sequence.SequenceNetwork;
import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** GPT-2's blocks (Radford et al. 2019), with the tensor names and shapes of Hugging Face's. */
public final class Gpt2 implements SequenceNetwork {
    private static final int POSITIONS = 83;
    private static final int UNUSED_WORDS = 27;
    private static final double DEVIATION = 0.02;
    private static final double NORM_EPSILON = 1e-5;

    /** An affine map whose weight is stored as (inputs, outputs). */
    private record Dense(Parameter weight, Parameter bias) {
        Tensor apply(Tensor x, Cache cache) {
            Tensor matrix = weight.in(x.trace()).transpose(); // (outputs, inputs)
            return cache == Cache.EXTEND
                    ? x.linear(matrix, bias.in(x.trace()))
                    : x.linearOverTokens(matrix, bias.in(x.trace()));
        }
    }

    private final Parameters parameters;
    private final int width;
    private final int heads;
    private final double dropout;
    private final Parameter positions;
    private final List<Block> blocks = new ArrayList<>();
    private final Norm finalNorm;

    public Gpt2(Parameters parameters, int width, int depth, int heads, double dropout) {
        this.parameters = parameters;
        this.width = width;
        this.heads = heads;
        this.dropout = dropout;
        // Unused, but PyTorch expects it in a checkpoint.
        parameters.addFrozen("gpt2.wte.weight", Initialiser.ZEROS, UNUSED_WORDS, width);
        positions = parameters.add("gpt2.wpe.weight", Initialiser.normal(DEVIATION), POSITIONS, width);
        for (int i = 0; i < depth; i++) {
            blocks.add(new Block(i, DEVIATION / Math.sqrt(2.0 * depth)));
        }
        finalNorm = Norm.of(parameters, "gpt2.ln_f", width, NORM_EPSILON);
    }

    @Override
    public int depth() {
        return blocks.size();
    }

    @Override
    public List<Parameter> hiddenMatrices() {
        return blocks.stream()
                .flatMap(block -> Stream.of(block.queryKeyValue, block.projection, block.expand, block.contract))
                .map(Dense::weight)
                .toList();
    }

    @Override
    public Tensor states(Tensor embedded, Cache cache) {
        Trace trace = embedded.trace();
        Scalar first =
                cache == Cache.EXTEND ? Scalar.lengthOf(trace.variable(blocks.get(0).keysName), 2) : Scalar.of(0);
        Tensor places = positions.in(trace).narrow(0, first, Scalar.lengthOf(embedded, 1));
        Tensor h = embedded.plus(places).dropout(dropout);
        for (int i = 0; i < blocks.size(); i++) {
            h = blocks.get(i).apply(h, cache);
            SequenceNetwork.showToProbes(i, h);
        }
        return finalNorm.overFeatures(h);
    }

    private final class Block {
        private final String keysName;
        private final String valuesName;
        private final Norm attentionNorm;
        private final Dense queryKeyValue;
        private final Dense projection;
        private final Norm mlpNorm;
        private final Dense expand;
        private final Dense contract;

        Block(int index, double outputDeviation) {
            String name = "gpt2.h." + index;
            keysName = "cache.keys." + index;
            valuesName = "cache.values." + index;
            attentionNorm = Norm.of(parameters, name + ".ln_1", width, NORM_EPSILON);
            queryKeyValue = dense(name + ".attn.c_attn", width, 3 * width, DEVIATION);
            projection = dense(name + ".attn.c_proj", width, width, outputDeviation);
            mlpNorm = Norm.of(parameters, name + ".ln_2", width, NORM_EPSILON);
            expand = dense(name + ".mlp.c_fc", width, 4 * width, DEVIATION);
            contract = dense(name + ".mlp.c_proj", 4 * width, width, outputDeviation);
        }

        Tensor apply(Tensor input, Cache cache) {
            Tensor h = input.plus(
                    attention(attentionNorm.overFeatures(input), cache).dropout(dropout));
            return h.plus(
                    contract.apply(expand.apply(mlpNorm.overFeatures(h), cache).tanhGelu(), cache)
                            .dropout(dropout));
        }

        private Tensor attention(Tensor h, Cache cache) {
            List<Tensor> qkv = queryKeyValue
                    .apply(h, cache)
                    .unflatten(-1, 3, heads, width / heads) // (B, T, 3, heads, head)
                    .permute(2, 0, 3, 1, 4) // (3, B, heads, T, head)
                    .unbind(3, 0);
            Tensor keys = remember(keysName, qkv.get(1), cache);
            Tensor values = remember(valuesName, qkv.get(2), cache);
            // The newest token may see every one before it.
            Tensor attended = cache == Cache.EXTEND
                    ? qkv.get(0).attend(keys, values)
                    : qkv.get(0).attendCausally(keys, values, width / heads, dropout);
            return projection.apply(attended.permute(0, 2, 1, 3).flatten(2), cache); // (B, T, D)
        }

        private Dense dense(String name, int inputs, int outputs, double deviation) {
            return new Dense(
                    parameters.add(name + ".weight", Initialiser.normal(deviation), inputs, outputs),
                    parameters.add(name + ".bias", Initialiser.ZEROS, outputs));
        }
    }

    private static Tensor remember(String variable, Tensor latest, Cache cache) {
        Tensor all = cache == Cache.EXTEND ? Tensor.concat(2, latest.trace().variable(variable), latest) : latest;
        if (cache != Cache.NONE) {
            latest.trace().keep(variable, all);
        }
        return all;
    }
}
