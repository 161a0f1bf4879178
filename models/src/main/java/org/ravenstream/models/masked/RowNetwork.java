package org.ravenstream.models.masked;

import static org.ravenstream.models.masked.Tokeniser.STRANDS;

import com.google.common.primitives.ImmutableIntArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/**
 * A residual network over the strands of rows, with the same weights for every row. In each block a strand takes in its
 * whole row and the mean of its own kind in the rows that it reads, and then passes a gated MLP (Shazeer 2020).
 */
final class RowNetwork {
    private static final String NARROW = "narrow-facts";
    private static final String WIDE = "wide-facts";
    private static final String READINGS = "readings";
    private static final double EPSILON = 1e-5;

    private record Block(Linear row, Linear others, Linear up, Linear down) {}

    private final Tokeniser tokeniser;
    private final int width;
    private final Facts layout;
    private final Linear narrow;
    private final Parameter wide;
    private final Condition condition;
    private final List<Block> blocks;
    private final Linear head;

    RowNetwork(Parameters parameters, Tokeniser tokeniser, int width, int hidden, int depth, int labels) {
        this.tokeniser = tokeniser;
        this.width = width;
        layout = tokeniser.describe(Row.blank(tokeniser.tokensPerRow())).get(0);
        narrow = Linear.unbiased(parameters, "narrow", layout.narrow().size(), width, Initialiser.normal(0.2));
        wide = parameters.add(
                "wide.weight", Initialiser.normal(0.1), layout.wide().size(), width);
        condition = new Condition(parameters.add("label.weight", Initialiser.ZEROS, labels, width));
        blocks = IntStream.range(0, depth)
                .mapToObj(index -> "blocks." + index)
                .map(name -> new Block(
                        Linear.of(parameters, name + ".row", STRANDS * width, width),
                        Linear.of(parameters, name + ".others", width, width),
                        Linear.of(parameters, name + ".up", width, 2 * hidden),
                        Linear.of(parameters, name + ".down", hidden, width)))
                .toList();
        head = Linear.of(parameters, "head", width, tokeniser.termsPerStrand(), Initialiser.ZEROS);
    }

    Tokeniser tokeniser() {
        return tokeniser;
    }

    List<Parameter> embeddings() {
        return List.of(narrow.weight(), wide);
    }

    List<Parameter> hiddenMatrices() {
        return blocks.stream()
                .flatMap(block -> Stream.of(block.row(), block.others(), block.up(), block.down()))
                .map(Linear::weight)
                .toList();
    }

    Layers layers() {
        return Layers.ofBlocks(blocks.size());
    }

    /** The inputs of {@link #terms}, for scenes of equally many rows. */
    Map<String, Array> inputs(List<Scene> scenes) {
        int rows = scenes.get(0).rows().size();
        List<Facts> facts = new ArrayList<>();
        float[] shares = new float[scenes.size() * rows * rows];
        int reader = 0;
        for (Scene scene : scenes) {
            for (int row = 0; row < rows; row++, reader++) {
                facts.addAll(tokeniser.describe(scene.rows().get(row)));
                List<Integer> read = scene.readings().get(row);
                for (int other : read) {
                    shares[reader * rows + other] = 1f / read.size();
                }
            }
        }
        Map<String, Array> inputs = new HashMap<>();
        inputs.put(NARROW, indices(facts, Facts::narrow));
        inputs.put(WIDE, indices(facts, Facts::wide));
        inputs.put(READINGS, Array.of(shares, scenes.size(), rows, rows));
        return inputs;
    }

    private Array indices(List<Facts> strands, Function<Facts, Facts.Group> group) {
        int count = group.apply(layout).indices().length();
        float[] values = new float[strands.size() * count];
        for (int strand = 0; strand < strands.size(); strand++) {
            ImmutableIntArray indices = group.apply(strands.get(strand)).indices();
            for (int i = 0; i < count; i++) {
                values[strand * count + i] = indices.get(i);
            }
        }
        return Array.of(values, strands.size(), count);
    }

    /** The terms of the first {@code asked} of each scene's rows, as (scene × row, term). */
    Tensor terms(Trace trace, int rows, int asked) {
        Tensor x = narrow.apply(trace.input(NARROW).multiHot(layout.narrow().size()))
                .asFloat()
                .plus(wide.in(trace).lookUp(trace.input(WIDE)).sum(1))
                .reshape(-1, rows, STRANDS, width) // (B, R, S, D)
                .plus(condition.in(trace).reshape(-1, 1, 1, width)); // (B, 1, 1, D)
        Tensor readings = trace.input(READINGS); // (B, R, R)
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            // Rows that are only read have nothing to gain from the last block.
            int kept = index == blocks.size() - 1 ? asked : rows;
            Tensor whole = x.layerNorm(width, EPSILON).reshape(-1, rows, STRANDS * width); // (B, R, S·D)
            Tensor others = readings.slice(1, 0, kept).matmul(whole).reshape(-1, kept, STRANDS, width); // (B, R, S, D)
            x = x.slice(1, 0, kept)
                    .plus(block.row().apply(whole.slice(1, 0, kept)).unsqueeze(2)) // (B, R, 1, D)
                    .plus(block.others().apply(others));
            List<Tensor> halves = block.up().apply(x.layerNorm(width, EPSILON)).chunks(2, -1);
            x = x.plus(block.down().apply(halves.get(0).silu().times(halves.get(1))));
            x = trace.mark(
                    Layers.ofBlock(index),
                    x,
                    byRow -> byRow.reshape(-1, kept * STRANDS, width), // (B, R·S, D)
                    strands -> strands.reshape(-1, kept, STRANDS, width)); // (B, R, S, D)
        }
        return head.apply(x.layerNorm(width, EPSILON))
                .asFloat()
                .reshape(-1, STRANDS * tokeniser.termsPerStrand()); // (B·R, term)
    }
}
