package org.ravenstream.examples.mamba;

import java.util.List;
import java.util.stream.IntStream;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.sequence.SequenceNetwork;
import org.ravenstream.models.sequence.SequenceNetwork.Cache;
import org.ravenstream.models.tensor.Tensor;

/** A residual stack of selective state-space blocks (Gu and Dao 2023). */
final class Mamba implements SequenceNetwork {
    private final List<MambaBlock> blocks;
    private final List<Parameter> norms;

    Mamba(Parameters parameters, int width, int depth, int state) {
        blocks = IntStream.range(0, depth)
                .mapToObj(i -> new MambaBlock(parameters, "mamba.layers." + i + ".mixer", width, state))
                .toList();
        norms = IntStream.rangeClosed(0, depth)
                .mapToObj(i -> parameters.add(
                        i < depth ? "mamba.layers." + i + ".norm.weight" : "mamba.norm_f.weight",
                        Initialiser.constant(1),
                        width))
                .toList();
    }

    @Override
    public Tensor states(Tensor embedded, Cache cache) {
        Tensor h = embedded;
        for (int i = 0; i < depth(); i++) {
            h = h.plus(blocks.get(i).apply(rmsNorm(h, norms.get(i)), cache));
            SequenceNetwork.showToProbes(i, h);
        }
        return rmsNorm(h, norms.get(depth()));
    }

    @Override
    public int depth() {
        return blocks.size();
    }

    @Override
    public List<Parameter> hiddenMatrices() {
        return blocks.stream().flatMap(block -> block.hiddenMatrices().stream()).toList();
    }

    private static Tensor rmsNorm(Tensor x, Parameter weight) {
        return x.over(x.square().mean(-1).unsqueeze(-1).plus(1e-5).sqrt()).times(weight.in(x.trace()));
    }
}
