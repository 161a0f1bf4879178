package org.ravenstream.models.setmodel;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/** The set model's network. All four attributes share its weights, which is what carries a relation between them. */
final class SetNetwork {
    private static final int ATTRIBUTES = Tokens.ATTRIBUTES;
    private static final Initialiser VECTORS = Initialiser.normal(0.3);

    private final Parameters parameters = new Parameters();
    private final List<Parameter> hiddenMatrices = new ArrayList<>();
    private final int width;
    private final Linear input;
    private final Parameter attributeVectors;
    private final Parameter pairTable;
    private final Block stateBlock;
    private final Linear ownSummary;
    private final Linear rowSummary;
    private final Parameter rowVectors;
    private final Block contextBlock;
    private final Linear neighbours;
    private final List<Block> predictionBlocks = new ArrayList<>();
    private final Linear head;

    private final Optional<Condition> condition;

    SetNetwork(int width, int depth, int labels) {
        this.width = width;
        input = biased("input", StateInputs.FEATURES, width);
        attributeVectors = parameters.add("attributes", VECTORS, ATTRIBUTES, 1, width);
        pairTable =
                parameters.add("pairs", VECTORS, StateInputs.PAIRS * StateInputs.CLASSES * StateInputs.CLASSES, width);
        stateBlock = new Block("state");
        ownSummary = mixing("summary.own");
        rowSummary = mixing("summary.row");
        rowVectors = parameters.add("rows", VECTORS, Matrix.ROWS, 1, width);
        contextBlock = new Block("context");
        neighbours = mixing("neighbours");
        for (int i = 0; i < depth; i++) {
            predictionBlocks.add(new Block("prediction." + i));
        }
        head = biased("head", width, Mixture.OUTPUTS);
        condition = labels > 1
                ? Optional.of(new Condition(parameters.add("labels", VECTORS, labels, width)))
                : Optional.empty();
    }

    int width() {
        return width;
    }

    List<Parameter> parameters() {
        return parameters.toList();
    }

    /** The matrices that map hidden vectors to hidden vectors. */
    List<Parameter> hiddenMatrices() {
        return List.copyOf(hiddenMatrices);
    }

    /** The prediction blocks, with a position for each token. */
    Layers layers() {
        return Layers.ofBlocks(predictionBlocks.size());
    }

    /** Encodes {@link StateInputs} as (group, attribute, state, width). */
    Tensor states(Tensor features, Tensor pairs) {
        Trace trace = features.trace();
        return stateBlock.apply(input.apply(features)
                .times(2)
                .plus(attributeVectors.in(trace))
                .plus(pairTable.in(trace).lookUp(pairs).sum(-2)));
    }

    /**
     * What each row is told about the rows before it, as (matrix, row, attribute, width).
     *
     * @param finished normalised states of the first two rows with all panels known: (matrix, row, attribute, width)
     */
    Tensor contexts(Tensor finished) {
        Trace trace = finished.trace();
        Tensor summaries = ownSummary
                .apply(finished)
                .plus(rowSummary.apply(finished.mean(2).unsqueeze(2)));
        Array meanOfEarlierRows = Array.of(new float[] {0, 0, 1, 0, 0.5f, 0.5f}, Matrix.ROWS, 2);
        Tensor earlier = trace.constant(meanOfEarlierRows)
                .matmul(summaries.reshape(-1, 2, ATTRIBUTES * width))
                .reshape(-1, Matrix.ROWS, ATTRIBUTES, width);
        Tensor placed = earlier.plus(rowVectors.in(trace));
        return contextBlock.apply(condition
                .map(label -> placed.plus(label.in(trace).reshape(-1, 1, 1, width)))
                .orElse(placed));
    }

    /**
     * The {@link Mixture}'s outputs for the next token of an attribute.
     *
     * @param others the sum of the other three attributes' latest normalised states
     */
    Tensor predict(Tensor state, Tensor context, Tensor others) {
        Tensor h = state.plus(context.times(2)).plus(neighbours.apply(others));
        for (int i = 0; i < predictionBlocks.size(); i++) {
            h = predictionBlocks.get(i).apply(h);
            h.trace().mark(Layers.ofBlock(i), h.reshape(-1, Tokens.COUNT, width));
        }
        return head.apply(normalise(h)).asFloat();
    }

    Tensor normalise(Tensor h) {
        return h.layerNorm(width, 1e-5);
    }

    private Linear biased(String name, int inputs, int outputs) {
        return Linear.unbiased(parameters, name, inputs, outputs, Initialiser.fanIn(inputs))
                .withBias(parameters, Initialiser.fanIn(inputs));
    }

    private Linear mixing(String name) {
        return hidden(Linear.unbiased(parameters, name, width, width, Initialiser.fanIn(width)));
    }

    private Linear hidden(Linear linear) {
        hiddenMatrices.add(linear.weight());
        return linear;
    }

    /** A residual MLP with a squared ReLU, which starts as the identity. */
    private final class Block {
        private final Linear expand;
        private final Linear contract;

        Block(String name) {
            expand = hidden(biased(name + ".expand", width, 2 * width));
            contract = hidden(Linear.unbiased(parameters, name + ".contract", 2 * width, width, Initialiser.ZEROS));
        }

        Tensor apply(Tensor h) {
            return h.plus(contract.apply(expand.apply(normalise(h)).relu().square()));
        }
    }
}
