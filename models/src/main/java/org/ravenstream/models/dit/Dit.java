package org.ravenstream.models.dit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** The diffusion transformer (Peebles and Xie 2023) on a 9 × 9 grid, with the tensor names of the paper's code. */
final class Dit implements GridNetwork {
    private static final int GRID = 9;
    private static final int CHANNELS = 3;
    private static final int TIME_FREQUENCIES = 128;
    private static final double NORM_EPSILON = 1e-6;

    private final Parameters parameters = new Parameters();
    private final int width;
    private final int heads;
    private final int patch;
    private final int side;
    private final Parameter patchWeight;
    private final Parameter patchBias;
    private final Parameter positions;
    private final Linear timeIn;
    private final Linear timeOut;
    private final Condition condition;
    private final List<Block> blocks = new ArrayList<>();
    private final Linear headModulation;
    private final Linear head;

    Dit(int width, int depth, int heads, int patch, int labels) {
        this.width = width;
        this.heads = heads;
        this.patch = patch;
        side = GRID / patch;
        Initialiser patchInitialiser = Initialiser.xavier(CHANNELS * patch * patch, width);
        patchWeight = parameters.add("x_embedder.proj.weight", patchInitialiser, width, CHANNELS, patch, patch);
        patchBias = parameters.add("x_embedder.proj.bias", Initialiser.ZEROS, width);
        positions = parameters.addFrozen(
                "pos_embed", (shape, random) -> sinusoidalPositions(side, width), 1, side * side, width);
        timeIn = Linear.of(parameters, "t_embedder.mlp.0", 2 * TIME_FREQUENCIES, width, Initialiser.normal(0.02));
        timeOut = Linear.of(parameters, "t_embedder.mlp.2", width, width, Initialiser.normal(0.02));
        condition = new Condition(
                parameters.add("y_embedder.embedding_table.weight", Initialiser.normal(0.02), labels, width));
        for (int i = 0; i < depth; i++) {
            blocks.add(new Block("blocks." + i));
        }
        headModulation = Linear.of(parameters, "final_layer.adaLN_modulation.1", width, 2 * width, Initialiser.ZEROS);
        head = Linear.of(parameters, "final_layer.linear", width, patch * patch * 2 * CHANNELS, Initialiser.ZEROS);
    }

    List<Parameter> parameters() {
        return parameters.toList();
    }

    int depth() {
        return blocks.size();
    }

    /** The matrices of attention and of the MLPs. */
    List<Parameter> hiddenMatrices() {
        return blocks.stream()
                .flatMap(block -> Stream.of(block.queryKeyValue, block.projection, block.expand, block.contract))
                .map(Linear::weight)
                .toList();
    }

    @Override
    public Output predict(Tensor x, Tensor t) {
        Tensor c = conditioning(t).silu().unsqueeze(1);
        Tensor h = embedPatches(x);
        for (int i = 0; i < blocks.size(); i++) {
            h = blocks.get(i).apply(h, c);
            x.trace().mark(Layers.ofBlock(i), h);
        }
        List<Tensor> shiftAndScale = headModulation.apply(c).chunks(2, -1);
        List<Tensor> output = head.apply(modulate(h, shiftAndScale.get(0), shiftAndScale.get(1)))
                .reshape(-1, side, side, patch, patch, 2 * CHANNELS) // (B, row, column, p, p, 2C)
                .permute(0, 5, 1, 3, 2, 4) // (B, 2C, row, p, column, p)
                .reshape(-1, 2 * CHANNELS, GRID, GRID) // (B, 2C, 9, 9)
                .asFloat()
                .chunks(2, 1);
        return new Output(output.get(0), Optional.of(output.get(1)));
    }

    private Tensor embedPatches(Tensor x) {
        Trace trace = x.trace();
        return x.reshape(-1, CHANNELS, side, patch, side, patch) // (B, C, row, p, column, p)
                .permute(0, 2, 4, 1, 3, 5) // (B, row, column, C, p, p)
                .reshape(-1, side * side, CHANNELS * patch * patch) // (B, T, C·p·p)
                .linear(patchWeight.in(trace).reshape(width, -1), patchBias.in(trace)) // (B, T, D)
                .plus(positions.in(trace));
    }

    private Tensor conditioning(Tensor t) {
        Array frequencies =
                Array.tabulate(List.of(TIME_FREQUENCIES), n -> Math.pow(10_000, -(double) n / TIME_FREQUENCIES));
        Tensor angles = t.unsqueeze(1).times(t.trace().constant(frequencies));
        Tensor time = timeOut.apply(
                timeIn.apply(Tensor.concat(-1, angles.cos(), angles.sin())).silu());
        return time.plus(condition.in(t.trace()));
    }

    private Tensor modulate(Tensor h, Tensor shift, Tensor scale) {
        return shift.plusProduct(h.layerNorm(width, NORM_EPSILON), scale.plus(1));
    }

    /** Each token's vector is four quarters: the sine and cosine of its column, then of its row. */
    private static Array sinusoidalPositions(int side, int width) {
        int quarter = width / 4;
        return Array.tabulate(List.of(1, side * side, width), i -> {
            int token = i / width;
            int part = i % width / quarter;
            int coordinate = part < 2 ? token % side : token / side;
            double angle = coordinate * Math.pow(10_000, -(double) (i % quarter) / quarter);
            return part % 2 == 0 ? Math.sin(angle) : Math.cos(angle);
        });
    }

    /** Attention and an MLP, each shifted, scaled and gated by the conditioning (adaLN-Zero). */
    private final class Block {
        private final Linear modulation;
        private final Linear queryKeyValue;
        private final Linear projection;
        private final Linear expand;
        private final Linear contract;

        Block(String name) {
            modulation = Linear.of(parameters, name + ".adaLN_modulation.1", width, 6 * width, Initialiser.ZEROS);
            queryKeyValue = Linear.xavier(parameters, name + ".attn.qkv", width, 3 * width);
            projection = Linear.xavier(parameters, name + ".attn.proj", width, width);
            expand = Linear.xavier(parameters, name + ".mlp.fc1", width, 4 * width);
            contract = Linear.xavier(parameters, name + ".mlp.fc2", 4 * width, width);
        }

        Tensor apply(Tensor input, Tensor c) {
            List<Tensor> m = modulation.apply(c).chunks(6, -1);
            Tensor h = input.plusProduct(m.get(2), attention(modulate(input, m.get(0), m.get(1))));
            Tensor hidden = expand.geluOverTokens(modulate(h, m.get(3), m.get(4)));
            return h.plusProduct(m.get(5), contract.applyOverTokens(hidden));
        }

        private Tensor attention(Tensor h) {
            List<Tensor> qkv = queryKeyValue
                    .applyOverTokens(h)
                    .reshape(-1, side * side, 3, heads, width / heads) // (B, T, 3, heads, head)
                    .permute(2, 0, 3, 1, 4) // (3, B, heads, T, head)
                    .unbind(3, 0);
            Tensor attended = qkv.get(0).attend(qkv.get(1), qkv.get(2)); // (B, heads, T, head)
            return projection.applyOverTokens(
                    attended.permute(0, 2, 1, 3).reshape(-1, side * side, width)); // (B, T, D)
        }
    }
}
