package org.ravenstream.models.setmodel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Objective;
import org.ravenstream.models.probe.Representation;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/** The negative log-likelihood of a matrix's 36 tokens, all predicted in one pass. */
record SetLoss(SetNetwork network) implements Objective, Representation {
    private static final int ATTRIBUTES = Tokens.ATTRIBUTES;
    private static final int PANELS = Tokens.PANELS_PER_ROW;
    /** An attribute has a state for each number of known panels, from none to all. */
    private static final int STATES = PANELS + 1;

    @Override
    public Order order() {
        return Order.WITH_REPLACEMENT;
    }

    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        return inputs(batch.stream()
                .map(matrix -> Tokens.of(matrix, Seeds.permutation(Matrix.ROWS, random)))
                .toList());
    }

    static Map<String, Array> inputs(List<Tokens> batch) {
        StateInputs states = new StateInputs(batch.size() * Matrix.ROWS, STATES);
        MixtureLikelihood targets = new MixtureLikelihood(batch.size() * Tokens.COUNT);
        for (Tokens tokens : batch) {
            for (int row = 0; row < Matrix.ROWS; row++) {
                for (int attribute = 0; attribute < ATTRIBUTES; attribute++) {
                    for (int known = 0; known < STATES; known++) {
                        states.add(tokens, row, attribute, known);
                    }
                    for (int panel = 0; panel < PANELS; panel++) {
                        targets.add(
                                attribute,
                                tokens.get(row, panel, attribute),
                                tokens.getIfKnown(row, 0, attribute, panel),
                                tokens.getIfKnown(row, 1, attribute, panel));
                    }
                }
            }
        }
        Map<String, Array> inputs = new HashMap<>(targets.inputs());
        inputs.put("features", states.features());
        inputs.put("pairs", states.pairs());
        return inputs;
    }

    @Override
    public Map<String, Array> inputsAt(List<Matrix> matrices, double time) {
        return inputs(matrices.stream().map(Tokens::of).toList());
    }

    @Override
    public void trace(Trace trace) {
        outputs(trace);
    }

    /** The cells are not read: sets are worked out in Java, and come as inputs. */
    @Override
    public Tensor loss(Tensor cells) {
        Trace trace = cells.trace();
        return MixtureLikelihood.logProbabilities(outputs(trace)).mean().times(-Tokens.COUNT);
    }

    /** The network's outputs for every token, in the order matrix, row, attribute, panel. */
    Tensor outputs(Trace trace) {
        int width = network.width();
        Tensor states = network.states(trace.input("features"), trace.input("pairs"));
        Tensor normalised = network.normalise(states);
        Tensor finished = normalised
                .slice(2, PANELS, STATES)
                .reshape(-1, Matrix.ROWS, ATTRIBUTES, width)
                .slice(1, 0, 2);
        Tensor contexts = network.contexts(finished).reshape(-1, ATTRIBUTES, 1, width);
        Tensor others = trace.constant(latestStatesOfOthers())
                .matmul(normalised.reshape(-1, ATTRIBUTES * STATES, width))
                .reshape(-1, ATTRIBUTES, PANELS, width);
        return network.predict(states.slice(2, 0, PANELS), contexts, others).reshape(-1, Mixture.OUTPUTS);
    }

    /** For each (attribute, panel), 1 at the (attribute, state) that each other attribute has reached by then. */
    private static Array latestStatesOfOthers() {
        return Array.tabulate(List.of(ATTRIBUTES * PANELS, ATTRIBUTES * STATES), at -> {
            int token = at / (ATTRIBUTES * STATES);
            int other = at / STATES % ATTRIBUTES;
            int attribute = token / PANELS;
            return other != attribute && at % STATES == Tokens.panelsKnown(other, attribute, token % PANELS) ? 1 : 0;
        });
    }
}
